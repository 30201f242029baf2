#include "program/folder_copy.h"

#include "base/files.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define BUDGET_BYTES ((gint64)64 << 20)
#define LARGEST_UNNAMED_BYTES ((gint64)4 << 20)
#define MOST_COPIES 500
#define MOST_LINKS 5000

typedef struct {
    FolderCopy *copy;
    const Scratch *scratch;
    gint64 bytes_left;
    int copies_left, links_left;
    Words *to_copy; /* folders whose entries are copied, nearest first */
    Words *to_link; /* folders on the way to those, whose other entries are linked */
} Copier;

static char *twin_of(const FolderCopy *copy, const char *path)
{
    return g_strconcat(copy->root, path, NULL);
}

static gboolean exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

/* With the hidden ones. */
static Words *paths_in(const char *folder, guint most)
{
    Words *paths = words_new();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && paths->count < most && (name = g_dir_read_name(listing));)
        words_addf(paths, "%s/%s", g_str_equal(folder, "/") ? "" : folder, name);
    return paths;
}

/* The link gets the time of its target, so that a later change shows. */
static void link_entry(Copier *copier, const char *path)
{
    g_autofree char *twin = twin_of(copier->copy, path);
    struct stat status;
    if (copier->links_left <= 0 || stat(path, &status) != 0 || symlink(path, twin) != 0)
        return;
    copier->links_left--;
    utimensat(AT_FDCWD, twin, (struct timespec[]){status.st_atim, status.st_mtim},
              AT_SYMLINK_NOFOLLOW);
}

static gboolean make_way_to(Copier *copier, const char *folder, GError **error)
{
    g_autofree char *twin = twin_of(copier->copy, folder);
    for (char *above = g_strdup(folder), *next; above; g_free(above), above = next) {
        next = strlen(above) > 1 ? g_path_get_dirname(above) : NULL;
        if (!words_contain(copier->to_link, above))
            words_add(copier->to_link, above);
    }
    return folder_make(twin, 0700, error);
}

static gboolean copy_entry(Copier *copier, const char *path, gboolean is_named, GError **error)
{
    g_autofree char *twin = twin_of(copier->copy, path);
    struct stat status;
    if (g_str_equal(path, copier->scratch->path) || stat(path, &status) != 0)
        return TRUE;
    gboolean is_wanted = is_named || (copier->copies_left > 0 && strrchr(path, '/')[1] != '.');
    if (S_ISDIR(status.st_mode) && is_wanted) {
        copier->copies_left--;
        if (!words_contain(copier->to_copy, path))
            words_add(copier->to_copy, path);
        return folder_make(twin, 0700, error);
    }
    if (exists(twin))
        return TRUE;
    gint64 most = MIN(copier->bytes_left, is_named ? BUDGET_BYTES : LARGEST_UNNAMED_BYTES);
    if (!S_ISREG(status.st_mode) || !is_wanted || status.st_size > most || access(path, R_OK)) {
        link_entry(copier, path);
        return TRUE;
    }
    copier->copies_left--;
    copier->bytes_left -= status.st_size;
    return file_copy(path, twin, (int)(status.st_mode & 0777), error);
}

static gboolean is_for_files(const char *path)
{
    return !g_regex_match_simple("^/(dev|proc|sys)?(/|$)", path, G_REGEX_RAW, 0);
}

/* The path need not exist: it may be an output, or a pattern for several. */
static gboolean copy_named(Copier *copier, const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(name, folder);
    g_autofree char *parent = g_path_get_dirname(path);
    if (!is_for_files(path) || !is_folder(parent))
        return TRUE;
    return make_way_to(copier, parent, error) && copy_entry(copier, path, TRUE, error) &&
           (g_path_is_absolute(name) || exists(path) || copy_entry(copier, parent, TRUE, error));
}

static FolderCopy *empty_copy(const char *folder, const Scratch *scratch, GError **error)
{
    char *root = scratch_folder(scratch, error);
    FolderCopy copy = {root, root ? g_strconcat(root, folder, NULL) : NULL};
    return root ? g_memdup2(&copy, sizeof copy) : NULL;
}

FolderCopy *folder_copy_new(const char *folder, const Words *named, const Scratch *scratch,
                            GError **error)
{
    g_autoptr(FolderCopy) copy = empty_copy(folder, scratch, error);
    g_autoptr(Words) to_copy = words_of(folder);
    g_autoptr(Words) to_link = words_new();
    Copier copier = {copy, scratch, BUDGET_BYTES, MOST_COPIES, MOST_LINKS, to_copy, to_link};
    if (!copy || !make_way_to(&copier, folder, error))
        return NULL;
    for (guint i = 0; named && i < named->count; i++)
        if (!copy_named(&copier, folder, named->items[i], error))
            return NULL;
    for (guint i = 0; i < to_copy->count; i++) {
        g_autoptr(Words) paths = paths_in(to_copy->items[i], MOST_LINKS);
        for (char **path = paths->items; *path; path++)
            if (!copy_entry(&copier, *path, FALSE, error))
                return NULL;
    }
    for (guint i = 0; i < to_link->count; i++) {
        g_autoptr(Words) paths = paths_in(to_link->items[i], MOST_COPIES);
        for (char **path = paths->items; *path; path++)
            link_entry(&copier, *path);
    }
    return g_steal_pointer(&copy);
}

void folder_copy_free(FolderCopy *copy)
{
    folder_remove(copy->root);
    g_free(copy->root);
    g_free(copy->folder);
    g_free(copy);
}

static gboolean link_again(const char *path, time_t linked, const char *twin, GError **error)
{
    g_autofree char *target = g_file_read_link(path, NULL);
    struct stat status;
    if (!target || stat(path, &status) != 0)
        return TRUE;
    if (status.st_mtime == linked || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return symlink(target, twin) == 0 || fail_errno(error, "make the link", twin);
    return S_ISREG(status.st_mode) || folder_make(twin, 0700, error);
}

static gboolean copy_tree(const FolderCopy *old, const FolderCopy *new, const char *folder,
                          GError **error)
{
    g_autoptr(Words) paths = paths_in(folder, G_MAXUINT);
    gboolean is_whole = TRUE;
    for (char **path = paths->items; *path && is_whole; path++) {
        g_autofree char *twin = twin_of(new, *path + strlen(old->root));
        struct stat status;
        if (lstat(*path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            is_whole = folder_make(twin, 0700, error) && copy_tree(old, new, *path, error);
        else if (S_ISLNK(status.st_mode))
            is_whole = link_again(*path, status.st_mtime, twin, error);
        else if (S_ISREG(status.st_mode))
            is_whole = file_copy(*path, twin, (int)(status.st_mode & 0777), error);
    }
    return is_whole;
}

FolderCopy *folder_copy_again(const FolderCopy *copy, const Scratch *scratch, GError **error)
{
    g_autoptr(FolderCopy) again = empty_copy(copy->folder + strlen(copy->root), scratch, error);
    return again && copy_tree(copy, again, copy->root, error) ? g_steal_pointer(&again) : NULL;
}

Words *folder_copy_arguments(const FolderCopy *copy, const Words *arguments)
{
    Words *moved = words_new();
    for (guint i = 0; arguments && i < arguments->count; i++) {
        const char *word = arguments->items[i];
        const char *value = *word != '/' && strstr(word, "=/") ? strstr(word, "=/") + 1 : word;
        g_autofree char *parent = g_path_get_dirname(value);
        g_autofree char *twin = twin_of(copy, parent);
        gboolean leads_in = *value == '/' && is_for_files(value) && is_folder(twin);
        words_addf(moved, "%.*s%s%s", (int)(value - word), word, leads_in ? copy->root : "", value);
    }
    return moved;
}
