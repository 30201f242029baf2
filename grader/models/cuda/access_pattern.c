/* How a slow kernel uses memory, by the emulator's counts, which need no right to the GPU's. */
#include "models/cuda/cuda.h"

#include "models/cuda/counts.h"

/* Of a line's atomic requests to all the loads: a sum that needs one for each load is serial. */
#define ATOMICS_FOR_EACH_LOAD 0.5

static double requests_of(const json_t *line, const char *access)
{
    gboolean counted = g_strcmp0(json_get_text(line, "space"), "global") == 0 &&
                       g_strcmp0(json_get_text(line, "access"), access) == 0;
    return counted ? json_get_figure(line, "requests") : 0;
}

static Location in_main_file(const Trial *trial, int line)
{
    return (Location){line ? g_intern_string(trial->task->file) : NULL, line};
}

static void count_atomics(const Trial *trial, Costs *costs)
{
    Record *record = trial->record;
    const json_t *lines = json_object_get(record->counts, "lines");
    double loads = 0;
    for (gsize i = 0; i < json_array_size(lines); i++)
        loads += requests_of(json_array_get(lines, i), "load");
    for (gsize i = 0; i < json_array_size(lines) && loads > 0; i++) {
        const json_t *line = json_array_get(lines, i);
        double atomics = requests_of(line, "atomic");
        if (atomics < ATOMICS_FOR_EACH_LOAD * loads)
            continue;
        Location location = in_main_file(trial, (int)json_get_figure(line, "line"));
        costs_add(costs, CAUSE_SERIALISED, location, 2,
                  "Line %d makes an atomic update of global memory for nearly every load, and "
                  "those queue up.",
                  location.line);
        return;
    }
}

void cuda_count_costs(Trial *trial, const Call *timed, Costs *costs)
{
    Record *record = trial->record;
    record->counts = counts_of_trial(trial, NULL);
    int line = 0;
    g_autofree char *pattern = record->counts ? counts_poor_pattern(record->counts, &line) : NULL;
    if (pattern)
        costs_add(costs, CAUSE_UNCOALESCED, in_main_file(trial, line), 2, "%s", pattern);
    else if (record->counts && timed)
        count_atomics(trial, costs);
}
