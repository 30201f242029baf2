#include "outputs/text_pairs.h"

#include "base/words.h"

#include <math.h>

/* A longer line is a vector or the row of a matrix, whose numbers are all of one kind. */
#define MOST_COLUMNS 64
#define EXCERPT_BYTES 66
#define LABEL_BYTES 60
#define RESIDUAL_LABEL                                                                             \
    "resid|\\bres\\b|(?<![a-z])err|error|drift|diff(?!us)|defect|r_?norm|\\|r\\||\\|b ?- "         \
    "?A|momentum|divergence"

typedef struct {
    GArray *const *lines;
    GArray *tokens[SIDES]; /* of the current row */
    GRegex *residual_label;
    Words *heading; /* the words of the latest line without numbers */
    Numbers *numbers;
} Reader;

static const Line *line_at(const Reader *reader, Side side, gsize row)
{
    return row < reader->lines[side]->len ? &g_array_index(reader->lines[side], Line, row) : NULL;
}

static const Token *token_at(const Reader *reader, Side side, gsize item)
{
    return item < reader->tokens[side]->len ? &g_array_index(reader->tokens[side], Token, item)
                                            : NULL;
}

static void read_row(Reader *reader, gsize row)
{
    for (Side side = EXPECTED; side < SIDES; side++)
        tokens_split(line_at(reader, side, row) ?: &(Line){0}, reader->tokens[side]);
}

/* The first token at which the two lines are not the same text, or -1. */
static gssize text_difference(const Reader *reader)
{
    for (gsize item = 0;; item++) {
        const Token *a = token_at(reader, EXPECTED, item), *b = token_at(reader, ACTUAL, item);
        if (!a && !b)
            return -1;
        if (!a || !b || ((a->kind == TOKEN_WORD || b->kind == TOKEN_WORD) && !tokens_equal(a, b)))
            return (gssize)item;
    }
}

static gboolean is_residual(const Reader *reader, const char *label, const Token *token,
                            const char *title)
{
    gssize length = MIN(token->start - label, LABEL_BYTES);
    return g_regex_match_full(reader->residual_label, token->start - length, length, 0, 0, NULL,
                              NULL) ||
           (title && g_regex_match(reader->residual_label, title, 0, NULL));
}

static void add_numbers(Reader *reader, gsize row, Agreement *agreement)
{
    const Line *line = line_at(reader, EXPECTED, row);
    const GArray *tokens = reader->tokens[EXPECTED];
    guint count = 0, overflows = 0;
    double beside = 0;
    for (guint item = 0; item < tokens->len; item++) {
        const Token *a = token_at(reader, EXPECTED, item), *b = token_at(reader, ACTUAL, item);
        count += a->kind != TOKEN_WORD;
        overflows += token_is_overflow(a);
        if (a->kind == TOKEN_REAL && isfinite(a->value))
            beside = fmax(beside, fmin(fabs(a->value), fabs(b->value)));
    }
    if (!count) {
        g_autofree char *text = g_strndup(line->start, line->length);
        words_free(reader->heading);
        reader->heading = words_split(text, " \t,;#");
        return;
    }
    agreement->overflows += overflows;
    guint64 shape = tokens_shape(tokens);
    const char *label = line->start;
    for (guint item = 0, index = 0; item < tokens->len; item++) {
        const Token *a = token_at(reader, EXPECTED, item), *b = token_at(reader, ACTUAL, item);
        if (a->kind == TOKEN_WORD)
            continue;
        Pair pair = {.value = {a->value, b->value},
                     .is_integer = a->kind == TOKEN_INTEGER && b->kind == TOKEN_INTEGER,
                     .beside = beside,
                     .column = hash_mix(shape, count > MOST_COLUMNS ? 0 : index),
                     .row = row,
                     .item = item};
        pair.is_unequal = pair.is_integer ? !tokens_equal(a, b) : a->value != b->value;
        if (!pair.is_integer) {
            const char *title =
                reader->heading->count == count ? reader->heading->items[index] : NULL;
            pair.digit = exp10(MIN(a->place, b->place));
            pair.is_residual = pair.is_unequal && is_residual(reader, label, a, title);
            label = a->start + a->length;
        }
        numbers_add(reader->numbers, &pair);
        index++;
    }
}

/* The part of a long line that is around `token`, which may be NULL for its end. */
static char *excerpt_of(const Line *line, const Token *token)
{
    gsize from = 0, to = line->length;
    while (g_ascii_isspace(line->start[from]))
        from++;
    gsize indent = from;
    gsize focus = token ? (gsize)(token->start - line->start) + MIN(token->length, 30) : to;
    if (focus > from + EXCERPT_BYTES)
        from = focus - EXCERPT_BYTES + 6;
    to = MIN(to, from + EXCERPT_BYTES - (from > indent ? 3 : 0));
    return g_strdup_printf("%s%.*s%s", from > indent ? "..." : "", (int)(to - from),
                           line->start + from, to < line->length ? "..." : "");
}

static Difference describe(Reader *reader, DifferenceKind kind, gsize row, gsize item,
                           double relative)
{
    Difference difference = {.kind = kind, .relative = relative};
    read_row(reader, row);
    for (Side side = EXPECTED; side < SIDES; side++) {
        const Line *line = line_at(reader, side, row);
        const Token *token = token_at(reader, side, item);
        if (!line)
            continue;
        difference.place[side] = line->number;
        difference.excerpt[side] = excerpt_of(line, token);
        difference.value[side] =
            token ? g_strndup(token->start, MIN(token->length, EXCERPT_BYTES)) : NULL;
    }
    return difference;
}

static Difference describe_text(Reader *reader, gsize row)
{
    read_row(reader, row);
    gsize item = (gsize)text_difference(reader);
    const Token *a = token_at(reader, EXPECTED, item), *b = token_at(reader, ACTUAL, item);
    DifferenceKind kind = !line_at(reader, ACTUAL, row)     ? DIFFERENCE_MISSING_LINE
                          : !line_at(reader, EXPECTED, row) ? DIFFERENCE_EXTRA_LINE
                          : a && b && token_is_overflow(a) != token_is_overflow(b)
                              ? DIFFERENCE_OVERFLOW
                              : DIFFERENCE_TEXT;
    return describe(reader, kind, row, item, NAN);
}

static Difference describe_pair(Reader *reader, const Pair *pair)
{
    return describe(reader, pair_kind(pair), pair->row, pair->item, pair->relative);
}

void text_pairs_compare(GArray *const lines[SIDES], Numbers *numbers, Agreement *agreement)
{
    g_autoptr(GArray) expected_tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    g_autoptr(GArray) actual_tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    g_autoptr(GRegex) residual_label =
        g_regex_new(RESIDUAL_LABEL, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
    Reader reader = {lines, {expected_tokens, actual_tokens}, residual_label, words_new(), numbers};
    gsize rows = MAX(lines[EXPECTED]->len, lines[ACTUAL]->len), first_text = rows;
    for (gsize row = 0; row < rows; row++) {
        read_row(&reader, row);
        if (text_difference(&reader) < 0) {
            add_numbers(&reader, row, agreement);
            continue;
        }
        first_text = MIN(first_text, row);
        agreement->differences++;
        /* After a line too many or too few, the lines that follow would be paired wrongly. */
        if (lines[EXPECTED]->len != lines[ACTUAL]->len)
            break;
    }
    Notable notable = numbers_judge(numbers, agreement);
    if (notable.first && notable.first->row < first_text)
        agreement->first = describe_pair(&reader, notable.first);
    else if (first_text < rows)
        agreement->first = describe_text(&reader, first_text);
    if (notable.largest)
        agreement->largest = describe_pair(&reader, notable.largest);
    agreement->read_as = "text";
    agreement->lines = lines[EXPECTED]->len;
    words_free(reader.heading);
}
