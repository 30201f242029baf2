#include "models/cuda/counts_table.h"

#include "checkers/lines.h"

#include <stdlib.h>
#include <string.h>

enum { ADDRESS, SPACE, ACCESS, FIRST_FIGURE, FIGURES = 4 };
#define ROW                                                                                        \
    "^([0-9a-f]{1,15}) (global|shared) (load|store|atomic) (\\d{1,12}) (\\d{1,12}) (\\d{1,12}) "   \
    "(\\d{1,12}) "

static const char *const figures[FIGURES] = {"requests", "sectors", "ideal_sectors", "conflicts"};

/* Of the fields of each well-formed row. */
static GPtrArray *read_rows(const char *text)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GRegex) shape = g_regex_new(ROW, G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++)
        if (g_regex_match(shape, *line, 0, NULL))
            g_ptr_array_add(rows, g_strsplit(*line, " ", -1));
    return rows;
}

/* A site is the address to which a call returns, and the call itself is just before that. */
static guint64 address_of(char **row)
{
    return g_ascii_strtoull(row[ADDRESS], NULL, 16) - 1;
}

static GHashTable *find_places(const GPtrArray *rows, const char *program, GError **error)
{
    g_autoptr(GArray) addresses = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint i = 0; i < rows->len; i++) {
        guint64 address = address_of(rows->pdata[i]);
        g_array_append_val(addresses, address);
    }
    return lines_look_up(program, addresses, error);
}

static void add(json_t *object, const char *key, json_int_t amount)
{
    json_int_t sum = json_integer_value(json_object_get(object, key)) + amount;
    json_object_set_new(object, key, json_integer(sum));
}

/* Keeps `lines` in order of line, and of first use within a line. */
static json_t *entry_for(json_t *lines, int line, char **row)
{
    size_t place = 0;
    for (; place < json_array_size(lines); place++) {
        json_t *entry = json_array_get(lines, place);
        json_int_t its_line = json_integer_value(json_object_get(entry, "line"));
        if (its_line > line)
            break;
        if (its_line == line && g_str_equal(json_get_text(entry, "space"), row[SPACE]) &&
            g_str_equal(json_get_text(entry, "access"), row[ACCESS]))
            return entry;
    }
    json_t *entry =
        json_pack("{s:i, s:s, s:s}", "line", line, "space", row[SPACE], "access", row[ACCESS]);
    json_array_insert_new(lines, place, entry);
    return entry;
}

static void add_row(json_t *table, int line, char **row)
{
    json_t *entry = entry_for(json_object_get(table, "lines"), line, row);
    gboolean is_shared = g_str_equal(row[SPACE], "shared");
    for (int i = 0; i < FIGURES; i++) {
        json_int_t amount = strtoll(row[FIRST_FIGURE + i], NULL, 10);
        add(entry, figures[i], amount);
        add(table,
            is_shared && g_str_equal(figures[i], "requests") ? "shared_requests" : figures[i],
            amount);
        if (g_str_equal(figures[i], "sectors") && !g_str_equal(row[ACCESS], "atomic"))
            add(table, g_str_equal(row[ACCESS], "load") ? "load_sectors" : "store_sectors", amount);
    }
}

json_t *counts_table(const char *text, const char *program, const Sources *sources, GError **error)
{
    g_autoptr(GPtrArray) rows = read_rows(text);
    g_autoptr(GHashTable) places = find_places(rows, program, error);
    if (!places)
        return NULL;
    json_t *table = json_pack("{s:[], s:i, s:i, s:i, s:i, s:i, s:i, s:i}", "lines", "requests", 0,
                              "sectors", 0, "ideal_sectors", 0, "load_sectors", 0, "store_sectors",
                              0, "shared_requests", 0, "conflicts", 0);
    for (guint i = 0; i < rows->len; i++) {
        const char *place = lines_place(places, address_of(rows->pdata[i]));
        add_row(table, location_in_report(place, sources).line, rows->pdata[i]);
    }
    return table;
}
