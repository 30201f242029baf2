#include "languages/fortran.h"

#include "base/text.h"
#include "languages/language.h"

#include <string.h>

#define LABEL_COLUMNS 5
#define LAST_FIXED_COLUMN 72

typedef struct {
    GArray *statements;
    GString *text; /* of the statement so far */
    int line;
    char quote;       /* that opened the string which it is in, or 0 */
    gboolean goes_on; /* the last line ended in & */
} Reader;

static void end_statement(Reader *reader)
{
    FortranStatement statement = {g_strstrip(g_strdup(reader->text->str)), reader->line};
    if (*statement.text)
        g_array_append_val(reader->statements, statement);
    else
        g_free(statement.text);
    g_string_truncate(reader->text, 0);
    reader->quote = 0;
}

static void take_code(Reader *reader, const char *code, int line)
{
    for (const char *next = code; *next && (reader->quote || *next != '!'); next++) {
        if (!reader->quote && *next == ';') {
            end_statement(reader);
            reader->line = line;
            continue;
        }
        g_string_append_c(reader->text, reader->quote ? *next : g_ascii_tolower(*next));
        if (*next == reader->quote)
            reader->quote = 0;
        else if (!reader->quote && (*next == '"' || *next == '\''))
            reader->quote = *next;
    }
    gsize length = strlen(g_strchomp(reader->text->str));
    reader->goes_on = length && reader->text->str[length - 1] == '&';
    g_string_truncate(reader->text, length - (reader->goes_on ? 1 : 0));
}

/* What a line holds: `code` is NULL for a comment. */
typedef struct {
    const char *sentinel; /* of a directive, or "" */
    const char *code;
    gboolean continues; /* the statement before it */
} Line;

static const char *after_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* `rest` follows the character that starts a comment. */
static Line read_sentinel(const char *rest)
{
    static const char *const sentinels[] = {"!$omp ", "!$acc "};
    for (gsize i = 0; i < G_N_ELEMENTS(sentinels); i++)
        if (g_ascii_strncasecmp(rest, sentinels[i] + 1, 4) == 0)
            return (Line){sentinels[i], rest + 4, FALSE};
    gboolean is_conditional = rest[0] == '$' && rest[1] && strchr(" \t&", rest[1]);
    return (Line){"", is_conditional ? rest + 1 : NULL, FALSE};
}

static Line read_free_line(const char *text, gboolean goes_on)
{
    const char *start = after_blanks(text);
    Line line = *start == '!' ? read_sentinel(start + 1) : (Line){"", start, FALSE};
    if (!line.code || !*after_blanks(line.code))
        return (Line){0};
    line.continues = goes_on;
    if (*after_blanks(line.code) == '&')
        line.code = after_blanks(line.code) + 1;
    else if (line.code > text && g_ascii_isspace(line.code[-1]))
        line.code--;
    return line;
}

static Line read_fixed_line(char *text)
{
    if (strlen(text) > LAST_FIXED_COLUMN && !strchr(text, '\t'))
        text[LAST_FIXED_COLUMN] = '\0';
    Line line = *text && strchr("cC*!", *text) ? read_sentinel(text + 1) : (Line){"", text, FALSE};
    const char *start = line.code ? after_blanks(line.code) : "";
    if (!*start || (*start == '!' && start != text + LABEL_COLUMNS))
        return (Line){0};
    const char *tab = memchr(text, '\t', strnlen(text, LABEL_COLUMNS + 1));
    const char *mark = tab ? tab + 1 : text + strnlen(text, LABEL_COLUMNS);
    line.continues = tab ? *mark >= '1' && *mark <= '9' : !strchr(" 0", *mark);
    line.code = *mark && (!tab || line.continues) ? mark + 1 : mark;
    return line;
}

static void clear_statement(gpointer statement)
{
    g_free(((FortranStatement *)statement)->text);
}

GArray *fortran_statements(const char *text, gboolean is_fixed_form)
{
    g_autoptr(GString) current = g_string_new(NULL);
    Reader reader = {g_array_new(FALSE, FALSE, sizeof(FortranStatement)), current, 0, 0, FALSE};
    g_array_set_clear_func(reader.statements, clear_statement);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        if (*g_strchomp(lines[i]) == '#') {
            if (!reader.goes_on)
                end_statement(&reader);
            FortranStatement directive = {g_strdup(lines[i]), i + 1};
            g_array_append_val(reader.statements, directive);
            continue;
        }
        Line line =
            is_fixed_form ? read_fixed_line(lines[i]) : read_free_line(lines[i], reader.goes_on);
        if (!line.code)
            continue;
        if (!line.continues || !reader.line) {
            end_statement(&reader);
            reader.line = i + 1;
            g_string_append(current, line.sentinel);
            line.code = after_blanks(line.code);
        }
        take_code(&reader, line.code, i + 1);
    }
    end_statement(&reader);
    return reader.statements;
}

gboolean fortran_is_fixed_form(const char *file)
{
    return suffix_is_one_of(file, FIXED_FORM_SUFFIXES);
}

gboolean fortran_needs_preprocessor(const SourceFile *file)
{
    g_autofree char *line = text_match(file->text, "^# *(?:if|include|define)", 0);
    return line != NULL;
}

gboolean fortran_names(const GArray *statements, const char *name)
{
    g_autofree char *pattern =
        g_strdup_printf("(?i)(?:\"[^\"]*\"|'[^']*')(*SKIP)(*FAIL)|\\b%s\\b", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < statements->len; i++)
        if (g_regex_match(regex, g_array_index(statements, FortranStatement, i).text, 0, NULL))
            return TRUE;
    return FALSE;
}

static gboolean matches(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

gboolean fortran_has_nominal_bounds(const SourceFile *file)
{
    g_autoptr(GArray) statements =
        fortran_statements(file->text, fortran_is_fixed_form(file->name));
    g_autofree char *pattern = NULL;
    for (guint i = 0; i < statements->len; i++) {
        const char *text = g_array_index(statements, FortranStatement, i).text;
        g_autofree char *dummies =
            text_match(text, "\\b(?:subroutine|function)\\s*\\w+\\s*\\(([\\w\\s,]+)\\)", 1);
        if (dummies) {
            g_autoptr(Words) names = words_split(dummies, ", \t");
            g_autofree char *choices = words_join(names, "|");
            g_free(pattern);
            pattern = g_strdup_printf("\\b(?:%s)\\s*\\((?:[^()]*,)?\\s*1\\s*\\)", choices);
        } else if (pattern &&
                   matches(text, "^(?:real|integer|double|complex|logical|dimension)\\b[^=]*$") &&
                   matches(text, pattern)) {
            return TRUE;
        }
    }
    return FALSE;
}
