/* Where a program looks for its data. */
#include "base/files.h"
#include "program/code.h"
#include "program/program.h"

#include <string.h>

Words *program_named_paths(const Program *program, const Words *arguments)
{
    Words *paths = words_new();
    for (guint i = 0; arguments && i < arguments->count; i++) {
        const char *word = arguments->items[i], *value = strchr(word, '=');
        words_add(paths, *word ? word : NULL, value && value[1] ? value + 1 : NULL);
    }
    for (guint i = 0; i < program->sources->count; i++)
        code_add_strings(paths, &program->sources->files[i]);
    return paths;
}

/* A file that is still to be written counts if its own subfolder is there. */
static guint count_found(const Words *names, const char *folder)
{
    guint found = 0;
    for (char **name = names->items; *name; name++) {
        g_autofree char *path = g_canonicalize_filename(*name, folder);
        g_autofree char *parent = g_path_get_dirname(path);
        found += is_file(path) ? 2 : strchr(*name, '/') && is_folder(parent);
    }
    return found;
}

char *program_working_folder(const Program *program, const Words *arguments)
{
    g_autofree char *here = g_get_current_dir();
    g_autoptr(Words) names = program_named_paths(program, arguments);
    /* What the user typed was meant from here, if it is here. */
    for (guint i = 0; arguments && i < arguments->count; i++)
        if (!g_path_is_absolute(arguments->items[i]) && is_file(arguments->items[i]))
            return g_steal_pointer(&here);
    return count_found(names, program->home) > count_found(names, here) ? g_strdup(program->home)
                                                                        : g_steal_pointer(&here);
}
