#include "models/cuda/counts.h"

#include "base/cache.h"
#include "base/files.h"
#include "judge/trial/control.h"
#include "judge/trial/emulated_trial.h"
#include "models/cuda/counts_table.h"

#define WARP 32
#define MOST_COUNTED_WORK 1.5e6
#define COUNTS_FORMAT 1
/* The same inputs each time, so that counts that depend on the data can be compared and cached. */
#define COUNTS_SEED 1

/* A poor line needs this many times the sectors that its bytes fill, and the whole program this
 * many times the solution's share of waste. */
#define POOR_LINE 3.0
#define POOR_PROGRAM 1.75

static long nearest_power_of_two(long size)
{
    long power = 1L << (g_bit_storage((gulong)size) - 1);
    return size - power > power / 2 ? 2 * power : power;
}

/* Of the emulated cases with the most sizes of a warp or more, the largest; then rounded, so that
 * rows start on a sector and no warp is part empty. */
static Sizes counted_sizes(const Problem *problem)
{
    Sizes best = g_array_index(problem->cases, Sizes, 0);
    double best_merit = 0;
    for (guint i = 0; i < problem->cases->len; i++) {
        Sizes sizes = g_array_index(problem->cases, Sizes, i);
        SlCase spec = problem_describe(problem, sizes, 1);
        double work = spec.bytes + spec.flops, merit = work;
        for (int s = 0; s < SL_MOST_SIZES; s++) {
            if (sizes.size[s] >= WARP) {
                merit += MOST_COUNTED_WORK;
                sizes.size[s] = nearest_power_of_two(sizes.size[s]);
            }
        }
        if (work <= MOST_COUNTED_WORK && merit > best_merit) {
            best = sizes;
            best_merit = merit;
        }
    }
    return best;
}

static json_t *count_program(const Trial *trial, const char *program, Case *c, GError **error)
{
    g_autoptr(Pool) pool = pool_new(trial->builder, trial->toolchain->main, program, NULL, NULL);
    g_autoptr(Call) call = pool_call(pool, c, (Conditions){.count_accesses = TRUE}, error);
    if (!call)
        return NULL;
    if (call->outcome <= OUTCOME_WRONG)
        return counts_table(call->counts, program, trial->sources, error);
    fail(error, ERROR_UNAVAILABLE,
         "cannot count the memory accesses: the program does not run to its end on the emulator. "
         "Run `speedlab check --emulate` to see why.");
    return NULL;
}

/* NULL where there is no solution here, or the emulator cannot run it. */
static json_t *solution_totals(const Trial *trial, Case *c, const char *case_text)
{
    g_autofree char *program = NULL;
    /* A course's object file was built for a real GPU. */
    if (!trial->task->solution || !control_program(trial, &program, NULL) || !program)
        return NULL;
    g_autoptr(Words) key =
        words_addf(words_of(case_text, trial->task->version), "%d", COUNTS_FORMAT);
    if (!cache_key_file(key, program, NULL))
        return NULL;
    g_autofree char *entry = cache_entry(trial->toolchain->main->compile, key, "counts");
    json_t *totals = cache_read_json(entry);
    if (!totals && (totals = count_program(trial, program, c, NULL))) {
        json_object_del(totals, "lines");
        cache_remember_json(entry, totals);
    }
    return totals;
}

json_t *counts_of_emulated(const Trial *trial, GError **error)
{
    Sizes sizes = counted_sizes(trial->problem);
    g_autoptr(Case) c = case_new(trial->problem, sizes, 1, error);
    if (!c)
        return NULL;
    case_draw(c, COUNTS_SEED, 0);
    case_solve(c);
    json_t *counts = count_program(trial, trial->build->program, c, error);
    if (!counts)
        return NULL;
    g_autofree char *case_text = problem_name_sizes(trial->problem, sizes.size);
    json_t *solution = solution_totals(trial, c, case_text);
    json_object_set_new(counts, "case", json_text(case_text));
    json_object_set_new(counts, "solution", solution ? solution : json_null());
    return counts;
}

json_t *counts_measure(const Context *context, const Task *task, const Sources *sources,
                       GError **error)
{
    Machine machine;
    g_autoptr(Trial) trial = emulated_trial(context, task, sources, &machine, error);
    return trial ? counts_of_emulated(trial, error) : NULL;
}

static double excess(const json_t *counts)
{
    return json_get_figure(counts, "sectors") / json_get_figure(counts, "ideal_sectors");
}

static double waste(const json_t *counts)
{
    return json_get_figure(counts, "sectors") - json_get_figure(counts, "ideal_sectors");
}

/* Scattered atomics are slow for being atomic, and no order of threads would mend that. */
static gboolean is_atomic(const json_t *entry)
{
    return g_strcmp0(json_get_text(entry, "access"), "atomic") == 0;
}

char *counts_poor_pattern(const json_t *counts, int *line)
{
    /* Some problems scatter by nature, so with no solution to compare nothing is clear. */
    const json_t *solution = json_object_get(counts, "solution");
    if (!(excess(counts) >= POOR_PROGRAM * excess(solution)) ||
        json_get_figure(counts, "sectors") <= json_get_figure(solution, "sectors"))
        return NULL;
    const json_t *worst = NULL, *entry;
    size_t i;
    json_array_foreach (json_object_get(counts, "lines"), i, entry)
        if (!is_atomic(entry) && excess(entry) >= POOR_LINE && json_get_figure(entry, "line") > 0 &&
            (!worst || waste(entry) > waste(worst)))
            worst = entry;
    if (!worst)
        return NULL;
    *line = (int)json_get_figure(worst, "line");
    double requests = json_get_figure(worst, "requests");
    return g_strdup_printf(
        "The %ss at line %d are uncoalesced: a warp touches %.3g sectors of 32 bytes where %.3g "
        "would hold its data, as neighbouring threads use addresses that lie far apart.",
        json_get_text(worst, "access"), *line, json_get_figure(worst, "sectors") / requests,
        json_get_figure(worst, "ideal_sectors") / requests);
}
