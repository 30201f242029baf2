#include "models/directives/fortran_text.h"

#include "languages/fortran.h"

#include <stdlib.h>
#include <string.h>

#define LARGEST_LABEL 99999
#define LABEL_COLUMNS 5
#define FIXED_FORM_WIDTH 66

/* Where a line comes from, by the last line marker before it. */
typedef struct {
    long line;
    const char *file; /* with its quotes */
    int file_length;
} Origin;

static void free_string(gpointer string)
{
    g_string_free(string, TRUE);
}

static int label_at(const char *line, char **rest)
{
    long label = g_ascii_isdigit(line[strspn(line, " ")]) ? strtol(line, rest, 10) : 0;
    return label <= LARGEST_LABEL ? (int)label : 0;
}

FortranText *fortran_text_new(const char *preprocessed, gboolean is_fixed_form)
{
    g_autoptr(GArray) found = fortran_statements(preprocessed, is_fixed_form);
    FortranText text = {g_strsplit(preprocessed, "\n", -1), is_fixed_form,
                        g_new(Statement, found->len), 0};
    for (guint i = 0; i < found->len; i++) {
        const FortranStatement *one = &g_array_index(found, FortranStatement, i);
        if (*one->text == '#' || one->line < 1)
            continue;
        char *code = one->text;
        gboolean starts_line = !text.count || text.statements[text.count - 1].line != one->line;
        g_autofree char *columns = g_strndup(text.lines[one->line - 1], LABEL_COLUMNS);
        int label = is_fixed_form && starts_line ? label_at(columns, NULL) : label_at(code, &code);
        text.statements[text.count++] = (Statement){g_strchug(g_strdup(code)),
                                                    label,
                                                    one->line,
                                                    FALSE,
                                                    g_ptr_array_new_with_free_func(free_string),
                                                    g_ptr_array_new_with_free_func(free_string)};
    }
    return g_memdup2(&text, sizeof text);
}

void fortran_text_free(FortranText *text)
{
    for (int i = 0; i < text->count; i++) {
        g_free(text->statements[i].text);
        g_ptr_array_unref(text->statements[i].before);
        g_ptr_array_unref(text->statements[i].after);
    }
    g_free(text->statements);
    g_strfreev(text->lines);
    g_free(text);
}

static GString *insert(GPtrArray *insertions)
{
    GString *insertion = g_string_new("");
    g_ptr_array_add(insertions, insertion);
    return insertion;
}

GString *fortran_text_before(FortranText *text, int index)
{
    return insert(text->statements[index].before);
}

GString *fortran_text_after(FortranText *text, int index)
{
    return insert(text->statements[index].after);
}

typedef struct {
    const FortranText *text;
    GString *result;
    Origin origin; /* of the next line of the text */
    int lines_done;
} Writer;

static void write_marker(const Writer *writer, Origin origin)
{
    g_string_append_printf(writer->result, "# %ld %.*s\n", origin.line, origin.file_length,
                           origin.file);
}

static void pass_lines(Writer *writer, int until, gboolean copies)
{
    if (copies && writer->lines_done && writer->lines_done < until)
        write_marker(writer, writer->origin);
    for (; writer->lines_done < until; writer->lines_done++) {
        const char *line = writer->text->lines[writer->lines_done];
        const char *file = g_str_has_prefix(line, "# ") ? strchr(line, '"') : NULL;
        writer->origin.line++;
        if (file)
            writer->origin =
                (Origin){strtol(line + 2, NULL, 10), file, (int)(strrchr(file, '"') + 1 - file)};
        if (copies)
            g_string_append_printf(writer->result, "%s\n", line);
    }
}

static void write_statement(const Writer *writer, Origin origin, int label, const char *code)
{
    write_marker(writer, origin);
    int sentinel = *code == '!' ? (int)strnlen(code, LABEL_COLUMNS) : 0;
    g_autofree char *start =
        label ? g_strdup_printf("%d", label) : g_strndup(code, (gsize)sentinel);
    g_autofree char *later_start = g_strndup(code, (gsize)sentinel);
    int width = writer->text->is_fixed_form ? FIXED_FORM_WIDTH : G_MAXINT;
    const char *rest = code + sentinel;
    g_string_append_printf(writer->result, "%-5s %.*s\n", start, width, rest);
    while (*(rest += strnlen(rest, (gsize)width)))
        g_string_append_printf(writer->result, "%-5s&%.*s\n", later_start, width, rest);
}

static void write_insertions(const Writer *writer, Origin origin, const GPtrArray *insertions)
{
    for (guint i = 0; i < insertions->len; i++) {
        g_auto(GStrv) lines = g_strsplit(((GString *)insertions->pdata[i])->str, "\n", -1);
        for (char **line = lines; *line; line++)
            if (**line)
                write_statement(writer, origin, 0, *line);
    }
}

/* The statements from `first` to `last` start on one line. They stay as they are, if they can. */
static void write_line(Writer *writer, const Statement *first, const Statement *last, int next_line)
{
    pass_lines(writer, first->line - 1, TRUE);
    Origin origin = writer->origin;
    gboolean stays = TRUE;
    for (const Statement *one = first; one <= last; one++)
        stays &= !one->is_changed && (one == first || !one->before->len) &&
                 (one == last || !one->after->len);
    for (const Statement *one = first; one <= last; one++) {
        write_insertions(writer, origin, one->before);
        if (!stays)
            write_statement(writer, origin, one->label, one->text);
        if (one == last)
            pass_lines(writer, next_line - 1, stays);
        write_insertions(writer, origin, one->after);
    }
}

char *fortran_text_apply(const FortranText *text)
{
    Writer writer = {text, g_string_new(""), {1, "\"\"", 2}, 0};
    const Statement *end = text->statements + text->count;
    int line_count = (int)g_strv_length(text->lines);
    for (const Statement *first = text->statements, *next = first; first < end; first = next) {
        while (next < end && next->line == first->line)
            next++;
        write_line(&writer, first, next - 1, next < end ? next->line : line_count + 1);
    }
    pass_lines(&writer, line_count, TRUE);
    return g_string_free(writer.result, FALSE);
}
