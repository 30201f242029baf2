#include "base/words.h"

#include <string.h>

const char words_end[] = "";

Words *words_new(void)
{
    Words *words = g_new0(Words, 1);
    words->items = g_new0(char *, 1);
    return words;
}

Words *words_copy(const Words *words)
{
    return words_extend(words_new(), words);
}

void words_free(Words *words)
{
    if (!words)
        return;
    g_strfreev(words->items);
    g_free(words);
}

static Words *take(Words *words, char *word)
{
    words->items = g_renew(char *, words->items, words->count + 2);
    words->items[words->count++] = word;
    words->items[words->count] = NULL;
    return words;
}

Words *words_append(Words *words, const char *const *items)
{
    for (; items && *items; items++)
        take(words, g_strdup(*items));
    return words;
}

Words *words_append_given(Words *words, const char *const *items)
{
    for (; *items != words_end; items++)
        if (*items)
            take(words, g_strdup(*items));
    return words;
}

Words *words_extend(Words *words, const Words *more)
{
    return more ? words_append(words, (const char *const *)more->items) : words;
}

Words *words_addf(Words *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *word = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return take(words, word);
}

Words *words_split(const char *text, const char *separators)
{
    Words *words = words_new();
    g_auto(GStrv) parts = g_strsplit_set(text ? text : "", separators, -1);
    for (char **part = parts; *part; part++)
        if (**part)
            words_add(words, *part);
    return words;
}

gboolean words_contain(const Words *words, const char *word)
{
    return g_strv_contains((const char *const *)words->items, word);
}

const char *words_first_match(const Words *words, const Words *patterns)
{
    for (char **word = words->items; *word; word++)
        for (char **pattern = patterns->items; *pattern; pattern++)
            if (g_pattern_match_simple(*pattern, *word))
                return *word;
    return NULL;
}

char *words_join(const Words *words, const char *separator)
{
    return g_strjoinv(separator, words->items);
}

char *words_quoted(const Words *words)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_=+/.,:@%";
    g_autoptr(Words) quoted = words_new();
    for (char **word = words->items; *word; word++) {
        gboolean safe = **word && strspn(*word, plain) == strlen(*word);
        take(quoted, safe ? g_strdup(*word) : g_shell_quote(*word));
    }
    return words_join(quoted, " ");
}

void words_remove(Words *words, const char *word)
{
    guint kept = 0;
    for (guint i = 0; i < words->count; i++) {
        if (g_str_equal(words->items[i], word))
            g_free(words->items[i]);
        else
            words->items[kept++] = words->items[i];
    }
    words->items[words->count = kept] = NULL;
}
