#include "tools/timeline_run.h"

#include "judge/diagnoses/diagnoses.h"
#include "judge/workbench.h"

/* The first only warms up. Of the others, the quickest was disturbed least. */
#define CALLS 4
#define LONG_CALL_SECONDS 0.25

/* The GPU of harness/checkers/device_model.c. */
#define MODEL_BYTES_A_SECOND 1e12
#define MODEL_FLOPS_A_SECOND 10e12

/* Of bytes plus flops. */
#define MOST_EMULATED_WORK 1.2e7

/* Host code that waits for a kernel's result may never end when no kernel runs. */
#define SECONDS_WITHOUT_KERNELS 0.5

static Case *drawn_case(const Trial *trial, Sizes sizes, int ranks, gboolean is_read,
                        GError **error)
{
    Case *c = case_new(trial->problem, sizes, ranks, error);
    if (c && is_read)
        case_draw(c, trial->context.seed, 0);
    return c;
}

static gboolean has_returned(const Call *call)
{
    return call->outcome == OUTCOME_RIGHT && call->runner_lives;
}

static Call *record(const Trial *trial, Sizes sizes, gboolean shapes_only, GError **error)
{
    const Toolchain *toolchain = trial->toolchain;
    gboolean is_modelled = toolchain->placement == PLACEMENT_EMULATOR;
    g_autoptr(Pool) pool = pool_new(trial->builder, toolchain->main, trial->build->program,
                                    is_modelled ? NULL : trial->context.machine, NULL);
    int workers = MIN(toolchain->timed_workers, toolchain->most_workers);
    g_autoptr(Case) c = drawn_case(trial, sizes, pool_ranks(pool, workers),
                                   !shapes_only || toolchain->arrays_on_host, error);
    if (!c)
        return NULL;
    Conditions conditions = {
        .workers = workers,
        .seconds = shapes_only ? SECONDS_WITHOUT_KERNELS : 0,
        .records_timeline = TRUE,
        .shapes_only = shapes_only,
        .kernel_seconds =
            MAX(c->spec.bytes / MODEL_BYTES_A_SECOND, c->spec.flops / MODEL_FLOPS_A_SECOND) /
            c->spec.ranks,
    };
    g_autoptr(Call) best = NULL;
    for (int number = 0; number < CALLS; number++) {
        g_autoptr(Call) call = pool_call(pool, c, conditions, error);
        if (!call)
            return NULL;
        gboolean is_last = !has_returned(call) ||
                           (number > 0 && (is_modelled || call->seconds > LONG_CALL_SECONDS));
        if (number < 2 || (has_returned(call) && call->seconds < best->seconds)) {
            g_clear_pointer(&best, call_free);
            best = g_steal_pointer(&call);
        }
        if (is_last)
            break;
    }
    return g_steal_pointer(&best);
}

static Call *record_best_case(const Trial *trial, GError **error)
{
    const Toolchain *toolchain = trial->toolchain;
    Sizes largest = larger_case(trial, G_MAXDOUBLE, 0);
    Sizes timed = task_is_timed(trial->task) ? trial->problem->timed : largest;
    if (toolchain->placement != PLACEMENT_EMULATOR)
        return record(trial, toolchain->cannot_time ? largest : timed, FALSE, error);
    /* An emulator is too slow for the timed case, unless it can leave the kernels out. */
    g_autoptr(Call) call =
        toolchain->samples_blocks
            ? record(trial, timed, TRUE, error)
            : record(trial, larger_case(trial, MOST_EMULATED_WORK, 0), FALSE, error);
    if (!call || has_returned(call))
        return g_steal_pointer(&call);
    return record(trial, larger_case(trial, MOST_CHECKED_WORK, 0), FALSE, error);
}

Timeline *timeline_run(const Context *context, const Task *task, const char *path, GError **error)
{
    g_autoptr(Trial) trial =
        workbench_open_with(context, task, path, hooks_of(task)->watch_timeline, error);
    if (!trial)
        return NULL;
    trial_stage(trial, "recording the timeline");
    g_autoptr(Call) call = record_best_case(trial, error);
    if (!call)
        return NULL;
    g_autoptr(Timeline) timeline = timeline_new(trial, call);
    if ((call->outcome == OUTCOME_RIGHT || call->outcome == OUTCOME_TIME) && timeline->seconds > 0)
        return g_steal_pointer(&timeline);
    fail(error, ERROR_UNAVAILABLE, "the call with %s failed while it was recorded. Try again.",
         timeline->call);
    return NULL;
}
