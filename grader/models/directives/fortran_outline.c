#include "models/directives/fortran_outline.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define NAMED "^(?:\\w+ *: *)?"
#define LOOP_WORDS "loop do distribute simd"

/* Blanks between the words of a directive are optional. */
#define JOINED_WORD                                                                                \
    "(?:^ *|\\G)(end|parallel|target|teams|distribute|kernels|serial|do) *"                        \
    "(?=parallel|target|teams|distribute|kernels|serial|do|simd|loop|data)"

gboolean fortran_matches(const char *statement, const char *pattern)
{
    return g_regex_match_simple(pattern, statement, G_REGEX_RAW, 0);
}

char *fortran_index_of(const char *statement)
{
    return text_match(
        statement,
        NAMED "do *(?:\\d+ *,?)? *([a-z]\\w*) *=(?:[^(),]++|(\\((?:[^()]++|(?2))*+\\)))*+,", 1);
}

char *fortran_assigned(const char *statement)
{
    return text_match(statement, "^(?:if *(\\((?:[^()]++|(?1))*+\\)) *)?([a-z]\\w*) *=(?![=>])", 2);
}

Words *fortran_declared(const char *statement)
{
    Words *names = words_new();
    if (!fortran_matches(statement, "^use\\b|^[^'\"=]*::|=>|" NAMED
                                    "(real|integer|logical|complex|double)\\b(?! *=)"))
        return names;
    g_autoptr(GArray) tokens = tokens_read(statement);
    for (int i = 1; (guint)i < tokens->len; i++) {
        const Token *token = token_at(tokens, i);
        if (token_is_word(token))
            words_addf(names, "%.*s", (int)token->length, token->start);
    }
    return names;
}

gboolean fortran_is_loop_directive(const Pragma *pragma)
{
    return pragma_starts_with(pragma, "parallel kernels serial target teams " LOOP_WORDS) &&
           pragma_find(pragma, LOOP_WORDS);
}

static void clear_outline(gpointer data)
{
    Outline *outline = data;
    g_free(outline->directive);
    g_clear_pointer(&outline->tokens, g_array_unref);
}

static void read_directive(Outline *outline, const char *text, const char *sentinel)
{
    if (!g_str_has_prefix(text, "!$") || !g_str_has_prefix(text + 2, sentinel))
        return;
    g_autoptr(GRegex) joined = g_regex_new(JOINED_WORD, G_REGEX_RAW, 0, NULL);
    g_autofree char *words =
        g_regex_replace(joined, text + 2 + strlen(sentinel), -1, 0, "\\1 ", 0, NULL);
    outline->directive = g_strconcat(sentinel, " ", words, NULL);
    outline->tokens = tokens_read(outline->directive);
    outline->pragma = (Pragma){outline->tokens, 1, (int)outline->tokens->len};
}

static int end_label(const char *statement)
{
    g_autofree char *label = text_match(statement, NAMED "do *(\\d+)", 1);
    return label ? (int)strtol(label, NULL, 10) : 0;
}

static void find_loops(const FortranText *text, Outline *outlines)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < text->count; i++) {
        const Statement *statement = &text->statements[i];
        Outline *outline = &outlines[i];
        if (strstr(statement->text, "do")) {
            g_autofree char *index = fortran_index_of(statement->text);
            outline->is_counted_do = index != NULL;
            outline->is_do = outline->is_counted_do ||
                             fortran_matches(statement->text,
                                             NAMED "do *(\\d+)? *,? *($|(while|concurrent) *\\()");
        }
        if (outline->is_do) {
            g_array_append_val(open, i);
            continue;
        }
        gboolean ends_one = g_str_has_prefix(statement->text, "end") &&
                            fortran_matches(statement->text, "^end *do *\\w*$");
        for (Outline *inner = NULL; open->len;) {
            int start = g_array_index(open, int, open->len - 1);
            gboolean is_its_label =
                statement->label && statement->label == end_label(text->statements[start].text);
            if (!is_its_label && (inner || !ends_one))
                break;
            if (inner)
                inner->shares_its_end = TRUE;
            inner = &outlines[start];
            inner->end = i;
            g_array_set_size(open, open->len - 1);
        }
    }
}

/* Whether `end` is the end directive of a construct like `start`. */
static gboolean is_end_of(const Outline *end, const Outline *start)
{
    if (!end->directive || !pragma_starts_with(&end->pragma, "end"))
        return FALSE;
    const Token *first = token_at(start->tokens, 1), *ended = token_at(end->tokens, 2);
    return first->length == ended->length &&
           memcmp(first->start, ended->start, first->length) == 0 &&
           !pragma_find(&end->pragma, LOOP_WORDS) == !pragma_find(&start->pragma, LOOP_WORDS) &&
           !pragma_find(&end->pragma, "data");
}

/* Those after it are known already. */
static int end_of_construct(const Outline *outlines, int index, int count)
{
    const Outline *start = &outlines[index];
    if (fortran_is_loop_directive(&start->pragma) && index + 1 < count) {
        int end = outlines[index + 1].end;
        return end + (end + 1 < count && is_end_of(&outlines[end + 1], start));
    }
    if (!pragma_starts_with(&start->pragma, "parallel kernels serial target teams") ||
        pragma_find(&start->pragma, "data update"))
        return index;
    for (int i = index + 1; i < count; i = outlines[i].end + 1)
        if (is_end_of(&outlines[i], start))
            return i;
    return index;
}

static void find_pure_procedures(const FortranText *text, Outline *outlines)
{
    gboolean is_pure = FALSE;
    int interfaces = 0;
    for (int i = 0; i < text->count; i++) {
        const char *code = text->statements[i].text;
        if (strstr(code, "interface"))
            interfaces += fortran_matches(code, "^(abstract +)?interface\\b(?! *=)") -
                          fortran_matches(code, "^end *interface");
        if (!interfaces && (strstr(code, "subroutine") || strstr(code, "function")) &&
            fortran_matches(code, "^[^'\"]*\\b(subroutine|function)\\b"))
            is_pure = fortran_matches(code, "^(?!.*\\bimpure\\b).*\\b(pure|elemental) ");
        outlines[i].is_in_pure_procedure = is_pure;
    }
}

GArray *fortran_outline(const FortranText *text, const char *sentinel)
{
    GArray *all = g_array_new(FALSE, TRUE, sizeof(Outline));
    g_array_set_clear_func(all, clear_outline);
    Outline *outlines = (Outline *)g_array_set_size(all, (guint)text->count)->data;
    for (int i = 0; i < text->count; i++) {
        outlines[i].end = i;
        read_directive(&outlines[i], text->statements[i].text, sentinel);
    }
    find_loops(text, outlines);
    find_pure_procedures(text, outlines);
    for (int i = text->count; i-- > 0;)
        if (outlines[i].directive)
            outlines[i].end = end_of_construct(outlines, i, text->count);
    return all;
}
