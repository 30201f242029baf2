/* Splits what a program printed into lines, and a line into words and numbers. */
#pragma once

#include <glib.h>

typedef struct {
    const char *start;
    gsize length;
    gsize number; /* in its text, from 1 */
} Line;

/* The Line of each line that is not blank and does not match `ignore`, which may be NULL. The
 * lines point into `text`. */
GArray *lines_split(GBytes *text, const GRegex *ignore);

typedef enum { TOKEN_WORD, TOKEN_INTEGER, TOKEN_REAL } TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    gsize length;
    double value; /* may be infinite or NaN */
    int place;    /* the last printed digit is worth 10 to this power */
} Token;

/* Replaces the contents of `tokens`. Spaces only separate tokens, and a number may stand inside a
 * word: "rho=1.5D-03kg" is "rho=", 0.0015 and "kg". */
void tokens_split(const Line *line, GArray *tokens);

/* Whether two words are spelt alike, or two integers are equal, however long they are. */
gboolean tokens_equal(const Token *a, const Token *b);

/* Whether it has the asterisks that Fortran prints for a number that does not fit its field. */
gboolean token_is_overflow(const Token *token);

/* A hash of a line's words, and of where its numbers stand among them. */
guint64 tokens_shape(const GArray *tokens);

guint64 hash_mix(guint64 hash, guint64 value);
