/* A growing list of strings that always ends in NULL: a command's argv, or an environment. */
#pragma once

#include <glib.h>

typedef struct {
    char **items;
    guint count;
} Words;

/* These two leave out an argument that is NULL, wherever it stands. */
#define words_of(...) words_add(words_new(), __VA_ARGS__)
#define words_add(words, ...)                                                                      \
    words_append_given(words, (const char *const[]){__VA_ARGS__, words_end})
extern const char words_end[];
Words *words_append_given(Words *words, const char *const *items);

Words *words_new(void);
Words *words_copy(const Words *words);
void words_free(Words *words);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Words, words_free)

/* Each copies what it adds, and returns `words`. `items` ends in NULL. It and `more` may be NULL.
 */
Words *words_append(Words *words, const char *const *items);
Words *words_extend(Words *words, const Words *more);
Words *words_addf(Words *words, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Splits at any of `separators`, and drops empty parts. */
Words *words_split(const char *text, const char *separators);
/* Removes each word that equals `word`. */
void words_remove(Words *words, const char *word);

gboolean words_contain(const Words *words, const char *word);

/* The first of `words` that matches one of `patterns`, which may hold * and ?; or NULL. */
const char *words_first_match(const Words *words, const Words *patterns);

char *words_join(const Words *words, const char *separator);

/* The words as a person would type them into a shell. For display only. */
char *words_quoted(const Words *words);
