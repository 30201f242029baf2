#include "languages/names.h"

#include "languages/fortran.h"
#include "languages/language.h"
#include "languages/tokens.h"

static gboolean c_names(const SourceFile *file, const char *name)
{
    g_autoptr(GArray) tokens = tokens_read(file->text);
    for (int i = 0; i < (int)tokens->len; i++)
        if (token_is(token_at(tokens, i), name))
            return TRUE;
    return FALSE;
}

static gboolean fortran_file_names(const SourceFile *file, const char *name)
{
    g_autoptr(GArray) statements =
        fortran_statements(file->text, fortran_is_fixed_form(file->name));
    return fortran_names(statements, name);
}

/* A header's suffix does not tell its language, so it is read as each that the program has. */
gboolean sources_name(const Sources *sources, const char *name)
{
    gboolean has_fortran = FALSE;
    for (guint i = 0; i < sources->count; i++)
        has_fortran |= language_of(sources->files[i].name) == &fortran_language;
    for (guint i = 0; i < sources->count; i++) {
        const SourceFile *file = &sources->files[i];
        const Language *language = language_of(file->name);
        gboolean is_fortran = language == &fortran_language;
        if ((!is_fortran && c_names(file, name)) ||
            ((language ? is_fortran : has_fortran) && fortran_file_names(file, name)))
            return TRUE;
    }
    return FALSE;
}
