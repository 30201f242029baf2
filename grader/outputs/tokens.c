#include "outputs/tokens.h"

#include <math.h>
#include <string.h>

#define LONGEST_NUMBER 400

static gboolean is_blank(const Line *line)
{
    for (gsize i = 0; i < line->length; i++)
        if (!g_ascii_isspace(line->start[i]))
            return FALSE;
    return TRUE;
}

GArray *lines_split(GBytes *text, const GRegex *ignore)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(text, &size);
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
    for (gsize at = 0, number = 1; at < size; number++) {
        const char *end = memchr(bytes + at, '\n', size - at);
        Line line = {bytes + at, end ? (gsize)(end - bytes) - at : size - at, number};
        at += line.length + 1;
        if (line.length && line.start[line.length - 1] == '\r')
            line.length--;
        if (!is_blank(&line) &&
            !(ignore &&
              g_regex_match_full(ignore, line.start, (gssize)line.length, 0, 0, NULL, NULL)))
            g_array_append_val(lines, line);
    }
    return lines;
}

/* Reads as if the line were followed by spaces. */
static char letter_at(const Line *line, gsize at)
{
    if (at < line->length)
        return line->start[at];
    return ' ';
}

static gboolean is_sign(char letter)
{
    return letter == '+' || letter == '-';
}

static gsize digits_at(const Line *line, gsize at)
{
    gsize count = 0;
    while (g_ascii_isdigit(letter_at(line, at + count)))
        count++;
    return count;
}

/* The length of "nan", "inf" or "infinity" as a word of its own, or 0. */
static gsize special_at(const Line *line, gsize at, double *value)
{
    static const char *const names[] = {"nan", "infinity", "inf"};
    char first = g_ascii_tolower(letter_at(line, at));
    if ((first != 'n' && first != 'i') || (at > 0 && g_ascii_isalpha(line->start[at - 1])))
        return 0;
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        gsize length = strlen(names[i]);
        if (at + length <= line->length &&
            g_ascii_strncasecmp(line->start + at, names[i], length) == 0 &&
            !g_ascii_isalpha(letter_at(line, at + length))) {
            *value = i == 0 ? NAN : INFINITY;
            return length;
        }
    }
    return 0;
}

/* The length of "e-3" or "D+03", or 0. Fortran leaves out the letter before three digits, as in
 * 1.0-100; but 1.0-100.0 is two numbers whose fields touch. */
static gsize exponent_at(const Line *line, gsize at, gboolean follows_fraction)
{
    char mark = g_ascii_tolower(letter_at(line, at));
    if (is_sign(mark))
        return follows_fraction && digits_at(line, at + 1) == 3 && letter_at(line, at + 1) != '0' &&
                       letter_at(line, at + 4) != '.'
                   ? 4
                   : 0;
    gsize sign = is_sign(letter_at(line, at + 1));
    /* Without a point or a sign, "12e34" and "3d5" are more likely parts of a checksum. */
    if ((mark != 'e' && mark != 'd') || (!follows_fraction && !sign))
        return 0;
    gsize digits = digits_at(line, at + 1 + sign);
    return digits && digits <= 4 ? 1 + sign + digits : 0;
}

static gboolean read_number(const Line *line, gsize from, Token *token)
{
    gsize at = from + is_sign(line->start[from]);
    double special = 0;
    gsize length = special_at(line, at, &special);
    if (length) {
        *token = (Token){TOKEN_REAL, line->start + from, at + length - from,
                         line->start[from] == '-' ? -special : special, 0};
        return TRUE;
    }
    gsize whole = digits_at(line, at);
    gsize fraction = letter_at(line, at + whole) == '.' ? digits_at(line, at + whole + 1) : 0;
    if (!whole && !fraction)
        return FALSE;
    at += whole + (fraction ? 1 + fraction : 0);
    gsize exponent = exponent_at(line, at, fraction > 0);
    *token = (Token){fraction || exponent ? TOKEN_REAL : TOKEN_INTEGER, line->start + from,
                     at + exponent - from, 0, 0};
    if (token->length > LONGEST_NUMBER) {
        token->kind = TOKEN_WORD;
        return TRUE;
    }
    char text[LONGEST_NUMBER + 2] = "";
    gsize mantissa = at - from, mark = exponent && !is_sign(line->start[at]);
    memcpy(text, token->start, mantissa);
    text[mantissa] = 'e';
    memcpy(text + mantissa + 1, line->start + at + mark, exponent - mark);
    token->value = g_ascii_strtod(text, NULL);
    token->place =
        (exponent ? (int)g_ascii_strtoll(text + mantissa + 1, NULL, 10) : 0) - (int)fraction;
    if (isinf(token->value))
        token->kind = TOKEN_WORD;
    return TRUE;
}

void tokens_split(const Line *line, GArray *tokens)
{
    g_array_set_size(tokens, 0);
    gboolean in_word = FALSE;
    for (gsize at = 0; at < line->length;) {
        Token token = {TOKEN_WORD, line->start + at, 1, 0, 0};
        if (g_ascii_isspace(line->start[at])) {
            in_word = FALSE;
        } else if (read_number(line, at, &token)) {
            g_array_append_val(tokens, token);
            in_word = FALSE;
        } else if (in_word) {
            g_array_index(tokens, Token, tokens->len - 1).length++;
        } else {
            g_array_append_val(tokens, token);
            in_word = TRUE;
        }
        at += token.length;
    }
}

static Token without_sign_and_zeros(Token token)
{
    while (token.length && (is_sign(*token.start) || *token.start == '0')) {
        token.start++;
        token.length--;
    }
    return token;
}

gboolean tokens_equal(const Token *a, const Token *b)
{
    Token x = a->kind == TOKEN_INTEGER ? without_sign_and_zeros(*a) : *a;
    Token y = b->kind == TOKEN_INTEGER ? without_sign_and_zeros(*b) : *b;
    return x.kind == y.kind && x.value == y.value && x.length == y.length &&
           memcmp(x.start, y.start, x.length) == 0;
}

gboolean token_is_overflow(const Token *token)
{
    return token->kind == TOKEN_WORD && memmem(token->start, token->length, "***", 3);
}

guint64 hash_mix(guint64 hash, guint64 value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ (hash >> 29);
}

guint64 tokens_shape(const GArray *tokens)
{
    guint64 hash = 1;
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        hash = hash_mix(hash, token->kind == TOKEN_WORD ? ' ' : '0');
        for (gsize at = 0; token->kind == TOKEN_WORD && at < token->length; at++)
            hash = hash_mix(hash, (guchar)token->start[at]);
    }
    return hash;
}
