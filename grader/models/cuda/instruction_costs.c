/* The costs of what a kernel's warps execute: expensive arithmetic, and idle lanes. */
#include "models/cuda/comparison.h"

#include <math.h>

#define FAR_MORE 2

/* Beside the plain arithmetic, unless the clock has shown that the code is slow. A root and a
 * division in a short loop are fair. */
#define CLEARLY_COSTLY 2.5

/* The share of a warp's lanes that work, beside the solution's share. */
#define FAR_FEWER_LANES 0.6

static const struct {
    const char *name, *cure;
} operations[OPERATION_COUNT] = {
    [OPERATION_DOUBLE] = {"double precision",
                          "Stay in `float`: write each constant with an `f`, as in `0.5f`, and use "
                          "no `double` variable or function there."},
    [OPERATION_DIVISION] = {"division",
                            "Divide once and multiply by the result, or use `rsqrtf` for one over "
                            "a square root."},
    [OPERATION_INTEGER_DIVISION] = {"integer division",
                                    "Avoid `/` and `%` by a variable: use a grid with two "
                                    "dimensions, or a constant that is a power of two."},
    [OPERATION_ROOT] = {"a square root",
                        "Take the root once. One over a root is a single instruction: `rsqrtf`."},
    [OPERATION_POWER] = {"`pow`",
                         "Replace `pow` by multiplications, and by `sqrtf` or `rsqrtf` for "
                         "half a power. Write each constant with an `f`."},
    [OPERATION_FUNCTION] =
        {"a function such as `expf` or `sinf`",
         "Move the call out of the loop, or use its fast form, such as `__expf`."},
};

static double costly_slots(const Site *site)
{
    return site->requests * mix_costly_slots(&site->mix);
}

static void simplify(Demand *demand, const Comparison *comparison)
{
    (void)comparison;
    demand->costly_slots = 0;
}

static void find_costly_maths(const Comparison *comparison, Costs *costs)
{
    const Demand *own = &comparison->own.total, *taught = &comparison->solution.total;
    const Site *site = worst_site(comparison->own.survey, costly_slots);
    /* By lane, as idle lanes are another cost. */
    double work = own->costly_slots * own->step_lanes / own->steps;
    double taught_work = taught->costly_slots * taught->step_lanes / taught->steps;
    double least = verdict_is_right(comparison->trial->record->verdict) ? CLEARLY_COSTLY : 1;
    if (!site || !(work >= FAR_MORE * taught_work) || own->costly_slots < least * own->plain_slots)
        return;
    Operation worst = OPERATION_DOUBLE;
    for (Operation operation = worst; operation < OPERATION_COUNT; operation++)
        worst = site->mix.slots[operation] > site->mix.slots[worst] ? operation : worst;
    g_autofree char *place = comparison_place(comparison, site->location);
    Cost *cost = costs_add(
        costs, CAUSE_COSTLY_MATHS, site->location, gain_from_cure(comparison, simplify),
        "Expensive operations, above all %s at %s, take about %.0f%% of its time for arithmetic. "
        "In the solution they take %.0f%%.",
        operations[worst].name, place,
        100 * own->costly_slots / (own->costly_slots + own->plain_slots),
        100 * taught->costly_slots / fmax(1, taught->costly_slots + taught->plain_slots));
    cost_advise(cost, "%s", operations[worst].cure);
}

static double working_share(const Demand *demand)
{
    return demand->step_lanes / (demand->step_lanes + demand->absent_lanes + demand->early_lanes);
}

static double absent_lanes(const Site *site)
{
    return site->kind == STEP ? site->absent * (1 + mix_costly_slots(&site->mix)) : 0;
}

static double early_lanes(const Site *site)
{
    return site->kind == STEP ? site->early : 0;
}

static void fill_warps(Demand *demand, const Comparison *comparison)
{
    (void)comparison;
    double share = working_share(demand);
    double *figures[] = {&demand->steps,
                         &demand->plain_slots,
                         &demand->costly_slots,
                         &demand->global_requests,
                         &demand->shared_requests,
                         &demand->cache_lines,
                         &demand->kernel.memory_waits,
                         &demand->kernel.longest_steps};
    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++)
        *figures[i] *= share;
}

static void find_idle_lanes(const Comparison *comparison, Costs *costs)
{
    const Demand *own = &comparison->own.total, *taught = &comparison->solution.total;
    gboolean is_uneven = own->early_lanes > own->absent_lanes;
    const Site *site = worst_site(comparison->own.survey, is_uneven ? early_lanes : absent_lanes);
    if (!site || !(working_share(own) <= FAR_FEWER_LANES * working_share(taught)))
        return;
    g_autofree char *place = comparison_place(comparison, site->location);
    costs_add(costs, is_uneven ? CAUSE_LOAD_IMBALANCE : CAUSE_DIVERGENCE, site->location,
              gain_from_cure(comparison, fill_warps),
              "%s at %s, so on average only %.0f of its 32 threads work. In the solution %.0f do.",
              is_uneven ? "Some threads of a warp go on much longer than the others in the loop"
                        : "Only some threads of a warp take the branch",
              place, fmax(1, WARP * working_share(own)), WARP * working_share(taught));
}

void find_instruction_costs(const Comparison *comparison, Costs *costs)
{
    find_costly_maths(comparison, costs);
    find_idle_lanes(comparison, costs);
}
