#include "tools/programs/callers.h"

#include "base/text.h"
#include "machine/binutils.h"

#include <string.h>

/* A tool's output has a limit, and the names of templates are long. */
#define ADDRESSES_AT_ONCE 200

struct Callers {
    const Sources *sources;
    GHashTable *by_frame;
};

static guint hash_frame(gconstpointer key)
{
    const Frame *frame = key;
    return g_direct_hash(frame->object) ^ g_direct_hash(frame->symbol) ^ (guint)frame->address;
}

static gboolean frames_equal(gconstpointer left, gconstpointer right)
{
    const Frame *a = left, *b = right;
    return a->object == b->object && a->symbol == b->symbol && a->address == b->address;
}

/* Leaves out what stands between < and >, and all from the parameters on. */
static char *without_types(const char *symbol)
{
    g_autoptr(GString) text = g_string_new(symbol);
    g_string_replace(text, "(anonymous namespace)::", "", 0);
    GString *name = g_string_new("");
    int depth = 0;
    for (const char *at = text->str; *at && (depth || *at != '('); at++) {
        if (!depth && g_str_has_prefix(at, "operator") && !g_ascii_isalnum(at[8]) && at[8] != '_') {
            g_string_append_len(name, at, (gssize)(at[8] ? 9 + strcspn(at + 9, "(") : 8));
            break;
        }
        depth += *at == '<';
        if (!depth && *at == ' ')
            g_string_truncate(name, 0);
        else if (!depth)
            g_string_append_c(name, *at);
        depth -= depth && *at == '>';
    }
    return g_string_free(name, FALSE);
}

char *function_name(const char *symbol, const char *file)
{
    g_autofree char *bare = without_types(symbol);
    char *name = strstr(bare, "_MOD_") ? strstr(bare, "_MOD_") + strlen("_MOD_") : bare;
    name[strcspn(name, ".")] = '\0';
    if (g_str_equal(name, "MAIN__"))
        return g_strdup("main program");
    if (file && language_of(file) == &fortran_language && g_str_has_suffix(name, "_"))
        name[strlen(name) - 1] = '\0';
    return g_strdup(*name ? name : symbol);
}

static void add_caller(const Callers *callers, GArray *list, const char *symbol, const char *place)
{
    Caller caller = {.is_region = strstr(symbol, "._omp_fn.") || strstr(symbol, "omp_outlined")};
    const char *colon = strrchr(place, ':');
    if (callers->sources) {
        Location location = location_in_report(place, callers->sources);
        if (!location.file)
            return;
        caller.file = location.file;
        caller.line = location.line;
    } else if (g_str_has_prefix(place, "/usr/") || g_str_equal(symbol, "??")) {
        return;
    } else if (colon && (caller.line = (int)g_ascii_strtoll(colon + 1, NULL, 10))) {
        g_autofree char *path = g_strndup(place, (gsize)(colon - place));
        g_autofree char *file = g_path_get_basename(path);
        caller.file = g_intern_string(file);
    }
    g_autofree char *name = function_name(symbol, caller.file);
    caller.name = g_intern_string(name);
    g_array_append_val(list, caller);
}

/* For each address it prints the address, and then pairs of lines: a function and its place. */
static void look_up(const Callers *callers, const Frame *const *frames, guint count)
{
    g_autoptr(Words) argv =
        binutils_newest(words_of("addr2line", "--addresses", "--inlines", "--functions",
                                 "--demangle", "-e", frames[0]->object));
    for (guint i = 0; i < count; i++)
        words_addf(argv, "%" G_GINT64_MODIFIER "x", frames[i]->address);
    g_autofree char *report = process_output(&(Command){.argv = argv}, "look up lines", NULL);
    g_autoptr(Words) lines = words_split(report ?: "", "\n");
    GArray *list = NULL;
    for (guint at = 0, done = 0; at < lines->count; at++) {
        const char *line = lines->items[at];
        if (g_str_has_prefix(line, "0x") && done < count)
            list = g_hash_table_lookup(callers->by_frame, frames[done++]);
        else if (list && at + 1 < lines->count && !g_str_has_prefix(line, "addr2line: "))
            add_caller(callers, list, line, lines->items[++at]);
    }
}

static int by_object(gconstpointer left, gconstpointer right)
{
    return strcmp((*(const Frame *const *)left)->object, (*(const Frame *const *)right)->object);
}

Callers *callers_new(const Sampling *sampling, const Sources *sources)
{
    Callers callers = {sources, g_hash_table_new_full(hash_frame, frames_equal, NULL,
                                                      (GDestroyNotify)g_array_unref)};
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    for (guint i = 0; i < sampling->frames->len; i++) {
        Frame *frame = &g_array_index(sampling->frames, Frame, i);
        if (!frame->address || g_hash_table_contains(callers.by_frame, frame))
            continue;
        g_hash_table_insert(callers.by_frame, frame, g_array_new(FALSE, FALSE, sizeof(Caller)));
        g_ptr_array_add(frames, frame);
    }
    g_ptr_array_sort(frames, by_object);
    const Frame *const *sorted = (const Frame *const *)frames->pdata;
    for (guint first = 0, end = 1; first < frames->len; end++) {
        if (end < frames->len && end - first < ADDRESSES_AT_ONCE &&
            sorted[end]->object == sorted[first]->object)
            continue;
        look_up(&callers, sorted + first, end - first);
        first = end;
    }
    return g_memdup2(&callers, sizeof callers);
}

void callers_free(Callers *callers)
{
    g_hash_table_unref(callers->by_frame);
    g_free(callers);
}

const GArray *callers_at(const Callers *callers, const Frame *frame)
{
    const GArray *list = g_hash_table_lookup(callers->by_frame, frame);
    return list && list->len ? list : NULL;
}
