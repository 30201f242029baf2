#include "base/cache.h"

#include "base/files.h"
#include "base/includes.h"
#include "base/kit.h"
#include "base/tools.h"

#include <string.h>

#define CHECKSUM_DIGITS 64
#define LARGEST_ENTRY ((gsize)1 << 30)
#define ENTRY_MODE 0700

char *cache_entry(const Words *command, const Words *more, const char *extension)
{
    g_autofree char *tool = tool_identity(command->items[0]);
    g_autoptr(Words) key = words_extend(words_extend(words_of(tool), command), more);
    /* These decide what a wrapper such as mpicc or Cray's cc runs, while its own file stays the
     * same. */
    static const char *const variables[] = {"LOADEDMODULES", "OMPI_CC",   "MPICH_CC", "I_MPI_CC",
                                            "OMPI_CXX",      "MPICH_CXX", "OMPI_FC",  "MPICH_FC"};
    for (gsize i = 0; i < G_N_ELEMENTS(variables); i++)
        words_add(key, g_getenv(variables[i]));
    g_autofree char *gcc = g_find_program_in_path("gcc");
    g_autofree char *behind = gcc ? tool_identity(gcc) : NULL;
    words_add(key, behind);
    g_autofree char *text = words_join(key, "\n");
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *name = g_strdup_printf("%.32s.%s", hash, extension);
    return user_cache_path(name);
}

gboolean cache_key_file(Words *key, const char *path, GError **error)
{
    g_autofree char *hash = includes_hash(path, error);
    words_add(key, hash);
    return hash != NULL;
}

static char *checksum_of(const char *entry, const char *bytes, gsize length)
{
    g_autofree char *name = g_path_get_basename(entry);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)name, -1);
    g_checksum_update(checksum, (const guchar *)bytes, (gssize)length);
    return g_strdup(g_checksum_get_string(checksum));
}

char *cache_read(const char *entry, gsize *length)
{
    struct stat status;
    g_autoptr(GBytes) stored = file_read_untrusted(entry, LARGEST_ENTRY, &status, NULL);
    gsize size = 0;
    const char *bytes = stored ? g_bytes_get_data(stored, &size) : NULL;
    /* Some entries are programs, so one that has lost the right to run is damaged too. */
    if (size < CHECKSUM_DIGITS || !(status.st_mode & S_IXUSR))
        return NULL;
    size -= CHECKSUM_DIGITS;
    g_autofree char *checksum = checksum_of(entry, bytes, size);
    if (memcmp(checksum, bytes + size, CHECKSUM_DIGITS) != 0)
        return NULL;
    if (length)
        *length = size;
    return g_string_free(g_string_new_len(bytes, (gssize)size), FALSE);
}

json_t *cache_read_json(const char *entry)
{
    g_autofree char *text = cache_read(entry, NULL);
    return text ? json_loads(text, 0, NULL) : NULL;
}

gboolean cache_holds(const char *entry)
{
    g_autofree char *bytes = cache_read(entry, NULL);
    return bytes != NULL;
}

static gboolean write_entry(const char *entry, const char *bytes, gsize length, GError **error)
{
    g_autofree char *checksum = checksum_of(entry, bytes, length);
    g_autoptr(GString) stored = g_string_append(g_string_new_len(bytes, (gssize)length), checksum);
    /* A rename cannot replace a folder, and some versions of GLib keep the old file's mode. */
    struct stat old;
    if (lstat(entry, &old) == 0 && (!S_ISREG(old.st_mode) || (~old.st_mode & ENTRY_MODE)))
        folder_remove(entry);
    return file_write_mode(entry, stored->str, (gssize)stored->len, ENTRY_MODE, error);
}

gboolean cache_store(const char *built, const char *entry, GError **error)
{
    gsize length = 0;
    g_autofree char *bytes = file_read(built, &length, error);
    g_autoptr(GError) cause = NULL;
    return bytes &&
           (write_entry(entry, bytes, length, &cause) ||
            fail(error, ERROR_MACHINE, "%s XDG_CACHE_HOME moves this cache.", cause->message));
}

void cache_remember(const char *entry, const char *text)
{
    write_entry(entry, text, strlen(text), NULL);
}

void cache_remember_json(const char *entry, const json_t *value)
{
    g_autofree char *line = json_line(value);
    if (line)
        cache_remember(entry, line);
}
