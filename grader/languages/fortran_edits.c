#include "languages/fortran_edits.h"

#include "base/text.h"
#include "languages/fortran.h"

#include <string.h>

/* The compiler cannot know that. The count is -1 where the main program is not in Fortran. */
#define ALWAYS_TRUE "command_argument_count() >= -1"

static gboolean matches(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static const FortranStatement *statement_at(const GArray *statements, guint place)
{
    return &g_array_index(statements, FortranStatement, place);
}

static void add_empty_loops(GString *out, const GArray *statements, guint first)
{
    for (guint i = first; i < statements->len; i++) {
        g_autofree char *index =
            text_match(statement_at(statements, i)->text,
                       "^(?:\\w+\\s*:\\s*)?do\\s+(?:\\d+\\s*,?\\s*)?([a-z]\\w*)\\s*=", 1);
        if (!index)
            return;
        g_string_append_printf(out, "      do %s = 1, 0; end do\n", index);
    }
}

char *fortran_edited(const SourceFile *file, FortranEdits edits)
{
    gboolean is_fixed_form = fortran_is_fixed_form(file->name), has_moved_lines = FALSE;
    g_autoptr(GArray) statements = fortran_statements(file->text, is_fixed_form);
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    for (guint i = 0; i < statements->len && !strpbrk(file->name, "\"\\\n"); i++) {
        const FortranStatement *statement = statement_at(statements, i);
        char **line = &lines[statement->line - 1];
        g_autoptr(GString) text = g_string_new(NULL);
        if (edits & EDIT_SIMD_INDICES && matches(statement->text, "^!\\$omp\\s+simd\\b"))
            add_empty_loops(text, statements, i + 1);
        else if (edits & EDIT_MPI_CALLS && !is_fixed_form && matches(*line, "^\\s*call\\s+mpi_") &&
                 matches(statement->text, "^call\\s+mpi_"))
            g_string_printf(text, "# %d \"%s\"\nif (" ALWAYS_TRUE ") &\n", statement->line,
                            file->name);
        has_moved_lines |= text->len > 0;
        if (text->len)
            g_string_append_printf(text, "# %d \"%s\"\n%s", statement->line, file->name, *line);
        /* The preprocessor skips the markers in a branch that it leaves out. */
        else if (has_moved_lines && matches(statement->text, "^#\\s*(?:else|elif|endif)"))
            g_string_printf(text, "%s\n# %d \"%s\"", *line, statement->line + 1, file->name);
        else
            continue;
        g_free(*line);
        *line = g_strdup(text->str);
    }
    return g_strjoinv("\n", lines);
}
