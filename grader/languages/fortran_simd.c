#include "languages/fortran_simd.h"

#include "base/text.h"
#include "languages/fortran.h"

#include <string.h>

static char *index_of_loop(const GArray *statements, guint place)
{
    const char *text =
        place < statements->len ? g_array_index(statements, FortranStatement, place).text : "";
    return text_match(text, "^(?:\\w+\\s*:\\s*)?do\\s+(?:\\d+\\s*,?\\s*)?([a-z]\\w*)\\s*=", 1);
}

char *fortran_with_private_simd_indices(const SourceFile *file)
{
    g_autoptr(GArray) statements =
        fortran_statements(file->text, fortran_is_fixed_form(file->name));
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    for (guint i = 0; i < statements->len && !strpbrk(file->name, "\"\\\n"); i++) {
        const FortranStatement *directive = &g_array_index(statements, FortranStatement, i);
        if (!g_regex_match_simple("^!\\$omp\\s+simd\\b", directive->text, G_REGEX_RAW, 0))
            continue;
        GString *text = g_string_new(NULL);
        guint next = i + 1;
        for (char *index; (index = index_of_loop(statements, next)); next++, g_free(index))
            g_string_append_printf(text, "      do %s = 1, 0; end do\n", index);
        g_string_append_printf(text, "# %d \"%s\"\n%s", directive->line, file->name,
                               lines[directive->line - 1]);
        g_free(lines[directive->line - 1]);
        lines[directive->line - 1] = g_string_free(text, FALSE);
    }
    return g_strjoinv("\n", lines);
}
