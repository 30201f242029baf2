#include "batch/store.h"

#include "base/files.h"
#include "judge/record.h"

#include <glib/gstdio.h>

#define STORE_FORMAT 1
#define MARKER "results.json"

static gboolean store_open(const char *results, GError **error)
{
    g_autofree char *marker = g_build_filename(results, MARKER, NULL);
    if (!is_file(marker))
        return fail(error, ERROR_USAGE,
                    "cannot read results from %s: it has no " MARKER ". Name the folder that "
                    "`speedlab grade --out` wrote.",
                    results);
    g_autoptr(json_t) header = json_read_stored(marker, STORE_FORMAT, error);
    return header != NULL;
}

/* Unlike a cache's files, these must outlast a crash of the node. */
static gboolean write_record(const char *path, const json_t *record, GError **error)
{
    g_autofree char *line = json_line(record);
    g_autofree char *text = g_strconcat(line, "\n", NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return folder_make(folder, 0700, error) && file_write_durably(path, text, 0600, error);
}

gboolean store_create(const char *results, GError **error)
{
    g_autofree char *marker = g_build_filename(results, MARKER, NULL);
    if (is_file(marker))
        return store_open(results, error);
    if (!folder_make(results, 0777, error))
        return FALSE;
    /* A folder that holds other things is not ours to close. What we write in it is closed. */
    g_auto(GStrv) names = folder_names(results);
    if (!names[0] && g_chmod(results, 0700) != 0)
        return fail_errno(error, "make private", results);
    g_autoptr(json_t) header = json_pack("{s:i}", "format", STORE_FORMAT);
    return write_record(marker, header, error);
}

char *store_attempt_name(GBytes *source, gint64 handed_in)
{
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, source);
    return g_strdup_printf("%" G_GINT64_FORMAT "-%.20s", handed_in, hash);
}

/* Leaves `*record` NULL where there is no such file. */
static gboolean read_record(const char *path, json_t **record, GError **error)
{
    return !is_file(path) || (*record = json_read_stored(path, RECORD_FORMAT, error));
}

static char *latest_path(const char *results, const char *person, const char *exercise)
{
    return g_strdup_printf("%s/" STORE_LATEST "/%s/%s.json", results, person, exercise);
}

json_t *store_keep(const char *results, json_t *record, GError **error)
{
    g_autofree char *stem =
        g_build_filename(results, STORE_ATTEMPTS, json_get_text(record, "person"),
                         json_get_text(record, "exercise"), json_get_text(record, "attempt"), NULL);
    g_autofree char *path = g_strconcat(stem, ".json", NULL);
    g_autoptr(json_t) stored = NULL;
    if (!read_record(path, &stored, error))
        return NULL;
    if (verdict_is_grade(verdict_of(stored))) {
        if (!verdict_is_grade(verdict_of(record)))
            return g_steal_pointer(&stored);
        g_autofree char *replaced =
            g_strdup_printf("%s.%" JSON_INTEGER_FORMAT ".replaced", stem,
                            json_integer_value(json_object_get(stored, "seed")));
        if (!write_record(replaced, stored, error))
            return NULL;
    }
    return write_record(path, record, error) ? json_incref(record) : NULL;
}

static int compare_texts(const json_t *left, const json_t *right, const char *key)
{
    return g_strcmp0(json_get_text(left, key), json_get_text(right, key));
}

gboolean store_set_latest(const char *results, json_t *record, GError **error)
{
    g_autofree char *path =
        latest_path(results, json_get_text(record, "person"), json_get_text(record, "exercise"));
    g_autoptr(json_t) stored = NULL;
    if (!read_record(path, &stored, error))
        return FALSE;
    gboolean is_older =
        json_get_text(record, "handed_in") && compare_texts(record, stored, "handed_in") < 0;
    return is_older || json_equal(record, stored) || write_record(path, record, error);
}

json_t *store_put(const char *results, json_t *record, GError **error)
{
    g_autoptr(json_t) stands =
        json_get_text(record, "attempt") ? store_keep(results, record, error) : json_incref(record);
    return stands && store_set_latest(results, stands, error) ? g_steal_pointer(&stands) : NULL;
}

static gboolean each_in(const char *folder, RecordFunc func, gpointer data, GError **error)
{
    g_auto(GStrv) files = folder_names(folder);
    for (char **file = files; *file; file++) {
        if (!g_str_has_suffix(*file, ".json"))
            continue;
        g_autofree char *path = g_build_filename(folder, *file, NULL);
        g_autoptr(json_t) record = json_read_stored(path, RECORD_FORMAT, error);
        if (!record)
            return FALSE;
        func(record, data);
    }
    return TRUE;
}

static int by_age(const json_t *left, const json_t *right)
{
    int order = compare_texts(left, right, "handed_in");
    return order ? order : compare_texts(left, right, "time");
}

static void insert_by_age(json_t *record, gpointer attempts)
{
    gsize place = json_array_size(attempts);
    while (place > 0 && by_age(json_array_get(attempts, place - 1), record) > 0)
        place--;
    json_array_insert(attempts, place, record);
}

json_t *store_attempts(const char *results, const char *person, const char *exercise,
                       GError **error)
{
    g_autofree char *folder = g_build_filename(results, STORE_ATTEMPTS, person, exercise, NULL);
    g_autofree char *path = latest_path(results, person, exercise);
    g_autoptr(json_t) attempts = json_array();
    g_autoptr(json_t) latest = NULL;
    if (!each_in(folder, insert_by_age, attempts, error) || !read_record(path, &latest, error))
        return NULL;
    /* The attempt's own file is written first, and so is never the older of the two. */
    for (gsize i = 0; latest && i < json_array_size(attempts); i++) {
        if (compare_texts(json_array_get(attempts, i), latest, "attempt") != 0)
            continue;
        json_decref(latest);
        latest = json_incref(json_array_get(attempts, i));
        json_array_remove(attempts, i);
        break;
    }
    if (latest)
        json_array_append(attempts, latest);
    return g_steal_pointer(&attempts);
}

GStrv store_people(const char *results, GError **error)
{
    g_autofree char *records = g_build_filename(results, STORE_LATEST, NULL);
    return store_open(results, error) ? folder_names(records) : NULL;
}

gboolean store_each_of(const char *results, const char *person, RecordFunc func, gpointer data,
                       GError **error)
{
    g_autofree char *folder = g_build_filename(results, STORE_LATEST, person, NULL);
    return each_in(folder, func, data, error);
}

gboolean store_each(const char *results, RecordFunc func, gpointer data, GError **error)
{
    g_auto(GStrv) people = store_people(results, error);
    for (char **person = people; person && *person; person++)
        if (!store_each_of(results, *person, func, data, error))
            return FALSE;
    return people != NULL;
}
