#include "judge/trial/answer_files.h"

#include "base/files.h"
#include "languages/files.h"
#include "languages/names.h"

#include <stdlib.h>
#include <string.h>

/* nvcc takes C++ as CUDA, and any other suffix says nothing. */
static char *name_for(const Task *task, const char *path)
{
    const Language *language = language_of(path);
    gboolean is_own = language == &fortran_language ||
                      (language == &cpp_language && task->language != &cuda_language);
    int stem = (int)(strrchr(task->file, '.') - task->file);
    return is_own ? g_strdup_printf("%.*s%s", stem, task->file, strrchr(path, '.'))
                  : g_strdup(task->file);
}

static Sources *with_headers(Words *paths, const Words *candidates, const char *home,
                             GError **error)
{
    g_autoptr(Words) no_folders = words_new();
    if (!files_add_included(paths, no_folders, candidates, home, error))
        return NULL;
    g_autoptr(Words) everything = words_add(words_copy(paths), home);
    g_autofree char *root = files_common_folder(everything);
    return files_read(paths, root, error);
}

static void rename_main_file(Sources *sources, const char *name)
{
    const char *old = sources->files[0].name, *slash = strrchr(old, '/');
    g_autofree char *new = g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - old) : 0, old, name);
    for (guint i = 1; i < sources->count; i++)
        if (g_str_equal(sources->files[i].name, new))
            return;
    g_free(sources->files[0].name);
    sources->files[0].name = g_steal_pointer(&new);
}

Sources *answer_of_file(const Task *task, const char *path, GError **error)
{
    struct stat status;
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *name = name_for(task, path);
    g_autoptr(GBytes) bytes =
        file_read_untrusted(real ?: path, task->limits.file_bytes, &status, error);
    if (!bytes || g_bytes_get_size(bytes) > task->limits.file_bytes)
        return bytes ? sources_add(sources_new(), name, path, bytes) : NULL;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *home = g_path_get_dirname(absolute);
    g_autoptr(Words) paths = words_of(absolute);
    g_autoptr(Words) none = words_new();
    Sources *sources = with_headers(paths, none, home, error);
    if (sources) {
        rename_main_file(sources, name);
        g_free(sources->files[0].shown);
        sources->files[0].shown = g_strdup(path);
    }
    return sources;
}

/* The one that is named as the skeleton is comes before others that name the entry. */
static int fitness_as_main(const Task *task, SourceFile *file)
{
    if (!language_of(file->name))
        return 0;
    g_autofree char *usual = name_for(task, file->name);
    g_autofree char *own = g_path_get_basename(file->name);
    return 1 + g_str_equal(usual, own) + 2 * sources_name(&(Sources){file, 1}, task->entry);
}

Sources *answer_of_folder(const Task *task, const char *folder, GError **error)
{
    g_autofree char *home = g_canonicalize_filename(folder, NULL);
    g_autoptr(Words) found = words_new();
    if (!files_list(home, found, error))
        return NULL;
    g_autoptr(Words) paths = words_new();
    for (char **path = found->items; *path; path++)
        words_add(paths, language_of(*path) ? *path : NULL);
    Sources *sources = paths->count ? with_headers(paths, found, home, error) : sources_new();
    for (guint i = 1; sources && i < sources->count; i++) {
        SourceFile *first = &sources->files[0], other = sources->files[i];
        if (fitness_as_main(task, &other) > fitness_as_main(task, first)) {
            sources->files[i] = *first;
            *first = other;
        }
    }
    return sources;
}
