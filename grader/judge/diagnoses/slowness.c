#include "judge/diagnoses/slowness.h"

#include "judge/diagnoses/diagnoses.h"

/* Once the clock has shown that code is slow, a small cost is worth naming. */
#define LEAST_FACTOR 1.15
/* With no clock to confirm it, a cost must be larger. */
#define CLEAR_FACTOR 1.5

/* Estimates are rough, so one this many times above the threshold may still miss it. */
#define THRESHOLD_MARGIN 2

/* A pass below this share of the solution's speed is told where the rest is. */
#define FAR_BEHIND 0.5

Costs *slowness_costs(Trial *trial, const Call *timed)
{
    trial_stage(trial, "counting what takes the time");
    Costs *costs = costs_new();
    if (trial->toolchain->model->offloads)
        count_offload_costs(trial, timed, costs);
    if (hooks_of(trial->task)->count_costs)
        hooks_of(trial->task)->count_costs(trial, timed, costs);
    costs_rank(costs);
    return costs;
}

static const Cost *largest(const Costs *costs, double least_factor)
{
    const Cost *first = costs->len ? costs->pdata[0] : NULL;
    return first && first->factor >= least_factor ? first : NULL;
}

static const Cost *ruled_out(const Task *task, const Costs *costs)
{
    for (guint i = 0; i < costs->len; i++) {
        const Cost *cost = costs->pdata[i];
        if (g_strv_contains((const char *const *)task->fails_on->items, cause_name(cost->cause)))
            return cost;
    }
    return NULL;
}

static gboolean has_proof(const Costs *costs)
{
    for (guint i = 0; i < costs->len; i++)
        if (((const Cost *)costs->pdata[i])->is_proof)
            return TRUE;
    return FALSE;
}

static void name_cost(Record *record, const Cost *cost)
{
    record_explain(record, cost->cause, "%s", cost->evidence);
    if (cost->location.line)
        record->location = cost->location;
    g_free(record->advice);
    record->advice = g_strdup(cost->cure);
}

static gboolean fails_by_rule(Trial *trial, const Costs *costs)
{
    const Cost *cost = ruled_out(trial->task, costs);
    if (!cost)
        return FALSE;
    record_decide(trial->record, VERDICT_SLOW, CAUSE_NONE,
                  "The answers are right, but the code has the mistake that this exercise is "
                  "about, whatever its speed.");
    name_cost(trial->record, cost);
    return TRUE;
}

gboolean diagnose_costs(Trial *trial, const Call *call)
{
    g_autoptr(Costs) costs = slowness_costs(trial, call);
    const Cost *cost = largest(costs, LEAST_FACTOR);
    if (cost)
        name_cost(trial->record, cost);
    return cost != NULL;
}

static gboolean threatens_threshold(const Task *task, const Costs *costs)
{
    double share_left = 1;
    for (guint i = 0; i < costs->len; i++)
        share_left /= ((const Cost *)costs->pdata[i])->factor;
    return task->required_speedup > 0 || share_left < THRESHOLD_MARGIN * task->share;
}

void slowness_judge_without_clock(Trial *trial, const Call *timed)
{
    g_autoptr(Costs) costs = slowness_costs(trial, timed);
    const Cost *cost = largest(costs, CLEAR_FACTOR);
    /* A course's own threshold may be of any size. */
    gboolean is_proved = cost && has_proof(costs) && !trial->task->required_speedup;
    if (is_proved)
        record_decide(trial->record, VERDICT_SLOW, CAUSE_NONE,
                      "The answers are right, but the counts show that they will come too slowly.");
    else if (fails_by_rule(trial, costs) || !cost)
        return;
    if (is_proved || threatens_threshold(trial->task, costs))
        name_cost(trial->record, cost);
    else
        trial->record->headroom = g_strdup(cost->evidence);
}

void slowness_explain_one_thread(Trial *trial, const Call *timed)
{
    g_autoptr(Costs) costs = slowness_costs(trial, timed);
    for (guint i = 0; i < costs->len; i++) {
        const Cost *cost = costs->pdata[i];
        if (cost->cause == CAUSE_NOT_PARALLEL || cost->cause == CAUSE_LOAD_IMBALANCE ||
            cost->cause == CAUSE_IDLE_CORES) {
            name_cost(trial->record, cost);
            return;
        }
    }
}

void slowness_judge_pass(Trial *trial, const Call *timed, double share)
{
    if (!trial->task->fails_on->count && !(share < FAR_BEHIND))
        return;
    g_autoptr(Costs) costs = slowness_costs(trial, timed);
    if (fails_by_rule(trial, costs) || !(share < FAR_BEHIND))
        return;
    const Cost *cost = largest(costs, LEAST_FACTOR);
    trial->record->headroom =
        g_strdup_printf("It has %.0f%% of the solution's speed. %s", 100 * share,
                        cost ? cost->evidence
                             : "No count shows why; `speedlab profile` shows where the time goes.");
}
