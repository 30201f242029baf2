#include "outputs/incidental.h"

#include "outputs/line_order.h"

#include <string.h>

#define MOST_PATTERNS 6
#define LONGEST_LINE 200
#define TIME_WORD "(run|wall|cpu|w)?[ _]?tim(e|es|ing)|elapsed|took|wall|sec(ond)?s?|[mu]s"
#define RATE_WORD "[kmgt]?flops?|[kmgt]i?b/s|[mg]lups|speed-?up|bandwidth|throughput|performance"
#define RUN_WORD "threads?|ranks?|process(es|ors)?|device|gpu|host(name)?|date|started|finished"
#define INCIDENTAL_WORD "(?<![a-z])(" TIME_WORD "|" RATE_WORD "|" RUN_WORD ")(?![a-z])|[0-9] ?s$"

static void append_literal(GString *pattern, const Token *token)
{
    for (gsize i = 0; i < token->length; i++) {
        char letter = token->start[i];
        if (strchr("\\^$.|?*+()[]{}", letter))
            g_string_append_c(pattern, '\\');
        /* A quotation mark would be awkward in a shell. */
        g_string_append_c(pattern, letter == '\'' || !g_ascii_isprint(letter) ? '.' : letter);
    }
}

/* The line up to the end of the telling word, with any numbers in it. */
static char *pattern_for(const Line *line, const char *word_end)
{
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    tokens_split(line, tokens);
    GString *pattern = g_string_new("^");
    const char *end = line->start;
    gboolean follows_number = FALSE;
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (token->start >= word_end)
            break;
        if (token->kind == TOKEN_WORD) {
            if (!follows_number && token->start > end)
                g_string_append(pattern,
                                token->start == end + 1 && i && *end == ' ' ? " " : "\\s*");
            append_literal(pattern, token);
        } else if (!follows_number) {
            g_string_append(pattern, ".*");
        }
        follows_number = token->kind != TOKEN_WORD;
        end = token->start + token->length;
    }
    if (word_end == line->start + line->length)
        g_string_append_c(pattern, '$');
    return g_string_free(pattern, FALSE);
}

static guint count_reals(const Line *line)
{
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    tokens_split(line, tokens);
    guint count = 0;
    for (guint i = 0; i < tokens->len; i++)
        count += g_array_index(tokens, Token, i).kind == TOKEN_REAL;
    return count;
}

Words *incidental_patterns(GBytes *expected, GBytes *actual, const GRegex *ignore)
{
    Words *patterns = words_new();
    if (!bytes_are_text(expected) || !bytes_are_text(actual))
        return patterns;
    g_autoptr(GRegex) telling =
        g_regex_new(INCIDENTAL_WORD, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GArray) expected_lines = lines_split(expected, ignore);
    g_autoptr(GArray) actual_lines = lines_split(actual, ignore);
    g_autoptr(GPtrArray) kinds = line_kinds(expected_lines, actual_lines);
    for (guint i = 0; i < kinds->len && patterns->count < MOST_PATTERNS; i++) {
        const LineKind *kind = kinds->pdata[i];
        const Line *line = kind->line;
        if (kind->hash[EXPECTED] == kind->hash[ACTUAL] || line->length > LONGEST_LINE)
            continue;
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match_full(telling, line->start, (gssize)line->length, 0, 0, &match, NULL);
        int first_end = 0;
        guint words = 0;
        for (; g_match_info_matches(match); g_match_info_next(match, NULL))
            if (words++ == 0)
                g_match_info_fetch_pos(match, 0, NULL, &first_end);
        /* A line such as "time 0.5 energy 1.25" has a result too. */
        if (!words || count_reals(line) > words)
            continue;
        g_autofree char *pattern = pattern_for(line, line->start + first_end);
        if (!words_contain(patterns, pattern))
            words_add(patterns, pattern);
    }
    return patterns;
}
