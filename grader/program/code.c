#include "program/code.h"

#include "base/text.h"
#include "languages/fortran.h"
#include "languages/tokens.h"

#include <string.h>

#define DEEPEST_CONDITIONS 64
#define MOST_STRINGS 200

typedef enum { NEVER, MAYBE, ALWAYS } Truth;

static void add_flag_macros(GHashTable *macros, const Words *flags)
{
    for (guint i = 0; flags && i < flags->count; i++) {
        char *name = text_match(flags->items[i], "^-D(\\w+)", 1);
        if (name)
            g_hash_table_insert(macros, name,
                                GINT_TO_POINTER(strchr(flags->items[i], '=') ? MAYBE : ALWAYS));
    }
}

GHashTable *code_macros(const Sources *sources, const Words *flags)
{
    GHashTable *macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) regex = g_regex_new("#[ \t]*define[ \t]+(\\w+)", G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < sources->count; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex, sources->files[i].text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL))
            g_hash_table_insert(macros, g_match_info_fetch(match, 1), GINT_TO_POINTER(MAYBE));
        add_flag_macros(macros, sources->files[i].flags);
    }
    add_flag_macros(macros, flags);
    return macros;
}

/* Only a test of one macro is decided. The compiler's own start with an underscore. */
static Truth truth_of(const char *keyword, const char *condition, GHashTable *macros)
{
    g_autofree char *name = text_match(
        condition, "^\\s*!?\\s*(?:defined\\b)?\\s*\\(?\\s*(\\w+)\\s*\\)?\\s*(?:/[/*].*)?$", 1);
    if (!name || *name == '_')
        return MAYBE;
    Truth truth = g_ascii_isdigit(*name)
                      ? (g_str_equal(name, "0") ? NEVER : ALWAYS)
                      : (Truth)GPOINTER_TO_INT(g_hash_table_lookup(macros, name));
    gboolean is_negated =
        g_str_equal(keyword, "ifndef") || condition[strspn(condition, " \t")] == '!';
    return is_negated ? ALWAYS - truth : truth;
}

static char *compiled_lines(const char *text, GHashTable *macros, Truth least)
{
    /* For each open #if: whether its present branch is compiled, and whether an earlier one was. */
    struct {
        Truth now, earlier;
    } open[DEEPEST_CONDITIONS] = {{ALWAYS, NEVER}};
    int depth = 0;
    GString *kept = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *keyword =
            (*line)[strspn(*line, " \t")] == '#'
                ? text_match(*line, "^\\s*#\\s*(if|ifn?def|elif|else|endif)\\b", 1)
                : NULL;
        if (!keyword) {
            g_string_append(g_string_append(kept, open[depth].now >= least ? *line : ""), "\n");
            continue;
        }
        if (g_str_has_prefix(keyword, "if") && depth + 1 < DEEPEST_CONDITIONS)
            open[++depth].earlier = NEVER;
        if (depth == 0 || g_str_equal(keyword, "endif")) {
            depth = MAX(depth - 1, 0);
            continue;
        }
        const char *condition = strstr(*line, keyword) + strlen(keyword);
        Truth own = g_str_equal(keyword, "else") ? ALWAYS : truth_of(keyword, condition, macros);
        open[depth].now = MIN(MIN(own, ALWAYS - open[depth].earlier), open[depth - 1].now);
        open[depth].earlier = MAX(open[depth].earlier, own);
    }
    return g_string_free(kept, FALSE);
}

static char *c_code(const char *text)
{
    GString *code = g_string_new(" ");
    g_autoptr(GArray) tokens = tokens_read(text);
    for (int i = 0; i < (int)tokens->len; i++) {
        const Token *token = token_at(tokens, i);
        if (*token->start != '"')
            g_string_append_printf(code, "%.*s ", (int)token->length, token->start);
        else if (token_is(token_at(tokens, i - 2), "_Pragma") && token->length > 2)
            g_string_append_printf(code, "pragma %.*s ", (int)token->length - 2, token->start + 1);
    }
    return g_string_free(code, FALSE);
}

static char *fortran_code(const char *text, const char *name)
{
    GString *code = g_string_new(NULL);
    g_autoptr(GArray) statements = fortran_statements(text, fortran_is_fixed_form(name));
    g_autoptr(GRegex) strings = g_regex_new("'[^']*'|\"[^\"]*\"", G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < statements->len; i++) {
        g_autofree char *bare = g_regex_replace_literal(
            strings, g_array_index(statements, FortranStatement, i).text, -1, 0, "", 0, NULL);
        g_string_append_printf(code, "%s\n", bare ? bare : "");
    }
    return g_string_free(code, FALSE);
}

char *code_of(const SourceFile *file, gboolean is_fortran, GHashTable *macros,
              gboolean only_certain)
{
    g_autofree char *text = compiled_lines(file->text, macros, only_certain ? ALWAYS : MAYBE);
    return is_fortran ? fortran_code(text, file->name) : c_code(text);
}

void code_add_strings(Words *strings, const SourceFile *file)
{
    g_autoptr(GRegex) regex =
        g_regex_new("include\\s*[\"'].*(*SKIP)(*FAIL)|([\"'])([\\w.][\\w./%+-]{1,200})\\1",
                    G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, file->text, 0, &match);
         g_match_info_matches(match) && strings->count < MOST_STRINGS;
         g_match_info_next(match, NULL)) {
        g_autofree char *string = g_match_info_fetch(match, 2);
        if (strspn(string, "./") < strlen(string) && !words_contain(strings, string))
            words_add(strings, string);
    }
}
