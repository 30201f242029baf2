#include "tools/programs/hot_functions.h"

#include "tools/programs/callers.h"

#include <math.h>
#include <string.h>

#define MOST_FUNCTIONS 12
#define LEAST_SHARE 0.01
/* A function that more threads than this share is ported already. */
#define PARALLEL_WORKERS 1.15
#define MOST_CANDIDATES 3
/* Of the time that is left, for a function to be worth porting. */
#define WORTHWHILE 0.25
#define LEAST_LEFT 0.2

/* How many samples have each key: a number, or an interned string. */
typedef GHashTable Votes;

static void vote(Votes *votes, gconstpointer key, guint count)
{
    guint before = GPOINTER_TO_UINT(g_hash_table_lookup(votes, key));
    g_hash_table_insert(votes, (gpointer)key, GUINT_TO_POINTER(before + count));
}

static gpointer winner(Votes *votes, double *count)
{
    gpointer best = NULL, key = NULL, value = NULL;
    GHashTableIter each;
    *count = 0;
    for (g_hash_table_iter_init(&each, votes); g_hash_table_iter_next(&each, &key, &value);) {
        if (GPOINTER_TO_UINT(value) > *count) {
            *count = GPOINTER_TO_UINT(value);
            best = key;
        }
    }
    return best;
}

typedef struct {
    Caller own; /* with no file, it may stand for a library */
    gboolean is_own;
    double samples, in_parallel_code;
    double time; /* in samples */
    Votes *threads, *lines, *callers, *libraries;
} Function;

static void function_free(gpointer data)
{
    Function *function = data;
    g_hash_table_unref(function->threads);
    g_hash_table_unref(function->lines);
    g_hash_table_unref(function->callers);
    g_hash_table_unref(function->libraries);
    g_free(function);
}

static Function *function_for(GPtrArray *functions, Caller own)
{
    for (guint i = 0; i < functions->len; i++) {
        Function *function = functions->pdata[i];
        if (function->own.name == own.name && function->own.file == own.file)
            return function;
    }
    Function empty = {
        own, .threads = g_hash_table_new(NULL, NULL), .lines = g_hash_table_new(NULL, NULL),
        .callers = g_hash_table_new(NULL, NULL), .libraries = g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(functions, g_memdup2(&empty, sizeof empty));
    return functions->pdata[functions->len - 1];
}

/* "libm" for /usr/lib/libm.so.6 */
static const char *library_name(const char *object)
{
    g_autofree char *name = g_path_get_basename(object);
    if (strstr(name, ".so"))
        *strstr(name, ".so") = '\0';
    return g_intern_string(name);
}

/* Where one sample was. */
typedef struct {
    Caller own; /* its name is NULL where no frame is the user's */
    const char *caller;
    const char *library; /* that the function had called */
    gboolean is_in_region;
} Whereabouts;

static Whereabouts whereabouts_of(const Frame *frames, guint count, const Callers *callers)
{
    Whereabouts where = {0};
    for (guint i = 0; i < count; i++) {
        const GArray *list = callers_at(callers, &frames[i]);
        for (guint k = 0; list && k < list->len; k++) {
            const Caller *caller = &g_array_index(list, Caller, k);
            where.is_in_region |= caller->is_region;
            if (where.own.name) {
                where.caller = where.caller ?: caller->name == where.own.name ? NULL : caller->name;
                continue;
            }
            where.own = *caller;
            for (guint inner = 0; inner < i; inner++)
                if (frames[inner].object != frames[i].object)
                    where.library = frames[inner].object;
        }
    }
    return where;
}

static gboolean is_openmp(const char *object)
{
    return object &&
           (strstr(object, "/libgomp") || strstr(object, "/libomp") || strstr(object, "/libiomp"));
}

static gboolean is_mpi(const char *object)
{
    return object && strstr(object, "/libmpi");
}

static Caller stand_in_for(const Frame *frame, gboolean by_symbol)
{
    g_autofree char *name = by_symbol && frame->symbol
                                ? function_name(frame->symbol, NULL)
                                : g_strdup_printf("(%s)", library_name(frame->object));
    return (Caller){.name = g_intern_string(name)};
}

/* Not those of a launcher. */
static GHashTable *own_processes(const Sampling *sampling)
{
    GHashTable *processes = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sampling->run->statuses->len; i++)
        g_hash_table_add(processes,
                         GINT_TO_POINTER(g_array_index(sampling->run->statuses, SlStatus, i).pid));
    g_hash_table_add(processes, GINT_TO_POINTER(0));
    return processes;
}

static GPtrArray *charge_samples(const Sampling *sampling, const Sources *sources)
{
    GPtrArray *functions = g_ptr_array_new_with_free_func(function_free);
    g_autoptr(Callers) callers = callers_new(sampling, sources);
    g_autoptr(GHashTable) processes = sources ? own_processes(sampling) : NULL;
    for (guint i = 0; i < sampling->samples->len; i++) {
        const Sample *sample = &g_array_index(sampling->samples, Sample, i);
        if (!sample->frames ||
            (processes && !g_hash_table_contains(processes, GINT_TO_POINTER(sample->process))))
            continue;
        const Frame *frames = &g_array_index(sampling->frames, Frame, sample->first_frame);
        Whereabouts where = whereabouts_of(frames, sample->frames, callers);
        if (!where.own.name && sample->thread != sample->process && is_openmp(frames->object))
            continue;
        Function *function =
            function_for(functions, where.own.name ? where.own : stand_in_for(frames, !sources));
        function->is_own = where.own.name != NULL;
        function->samples += sample->count;
        function->in_parallel_code +=
            where.is_in_region || is_openmp(where.library) || is_mpi(where.library) ? sample->count
                                                                                    : 0;
        vote(function->threads, GINT_TO_POINTER(sample->thread), sample->count);
        vote(function->lines, GINT_TO_POINTER(where.own.line), sample->count);
        if (where.caller)
            vote(function->callers, where.caller, sample->count);
        if (where.library)
            vote(function->libraries, where.library, sample->count);
    }
    return functions;
}

static int longest_first(gconstpointer left, gconstpointer right)
{
    double a = (*(Function *const *)left)->time, b = (*(Function *const *)right)->time;
    return (a < b) - (a > b);
}

static gboolean is_parallel(const Function *function)
{
    return function->samples >= PARALLEL_WORKERS * function->time ||
           2 * function->in_parallel_code > function->samples;
}

static json_t *function_to_json(const Function *function, double all_time)
{
    double votes = 0, in_library = 0;
    int line = GPOINTER_TO_INT(winner(function->lines, &votes));
    const char *caller = winner(function->callers, &votes);
    const char *library = winner(function->libraries, &in_library);
    return json_pack("{s:o, s:o, s:o?, s:f, s:f, s:b, s:o, s:o, s:f}", "name",
                     json_text(function->own.name), "file", json_text(function->own.file), "line",
                     line ? json_integer(line) : NULL, "share", function->time / all_time,
                     "workers", function->samples / function->time, "parallel",
                     is_parallel(function), "caller", json_text(caller), "library",
                     json_text(library ? library_name(library) : NULL), "library_share",
                     in_library / function->samples);
}

/* One more sample might have fallen anywhere else, so no limit is infinite. */
static double limit_for(double ported_time, double all_time, double workers)
{
    return all_time / (fmax(all_time - ported_time, 1) + ported_time / workers);
}

/* Each serial function's `limit` is that of porting it and the serial ones above it. */
static void add_limits(json_t *profile, const GPtrArray *functions, double all_time, int cores)
{
    const json_t *list = json_object_get(profile, "functions");
    g_autoptr(json_t) chosen = json_array();
    double ported = 0, chosen_time = 0;
    for (guint i = 0; i < json_array_size(list); i++) {
        const Function *function = functions->pdata[i];
        gboolean is_candidate = function->is_own && !is_parallel(function);
        if (is_candidate && ported == chosen_time && json_array_size(chosen) < MOST_CANDIDATES &&
            (!ported ||
             function->time >= WORTHWHILE * fmax(all_time - ported, LEAST_LEFT * all_time))) {
            json_array_append_new(chosen, json_text(function->own.name));
            chosen_time += function->time;
        }
        ported += is_candidate ? function->time : 0;
        json_object_set_new(
            json_array_get(list, i), "limit",
            json_figure(is_candidate ? limit_for(ported, all_time, INFINITY) : NAN));
    }
    if (chosen_time)
        json_object_set_new(profile, "amdahl",
                            json_pack("{s:O, s:f, s:f, s:i, s:f}", "functions", chosen, "share",
                                      chosen_time / all_time, "limit",
                                      limit_for(chosen_time, all_time, INFINITY), "cores", cores,
                                      "limit_on_cores", limit_for(chosen_time, all_time, cores)));
}

void hot_functions_add(json_t *profile, const Sampling *sampling, const Sources *sources,
                       int most_workers, int cores)
{
    g_autoptr(GPtrArray) functions = charge_samples(sampling, sources);
    double all_time = 0, samples = 0;
    for (guint i = 0; i < functions->len; i++) {
        Function *function = functions->pdata[i];
        winner(function->threads, &function->time);
        /* Threads that follow each other do not work side by side. */
        function->time = fmax(function->time, function->samples / most_workers);
        all_time += function->time;
        samples += function->samples;
    }
    g_ptr_array_sort(functions, longest_first);
    json_t *list = json_array();
    for (guint i = 0; i < MIN(functions->len, MOST_FUNCTIONS); i++)
        if (((const Function *)functions->pdata[i])->time >= LEAST_SHARE * all_time)
            json_array_append_new(list, function_to_json(functions->pdata[i], all_time));
    json_object_set_new(profile, "functions", list);
    json_object_set_new(profile, "samples", json_integer((json_int_t)samples));
    json_object_set_new(profile, "computing_seconds", json_figure(all_time * sampling->period));
    add_limits(profile, functions, all_time, cores);
}
