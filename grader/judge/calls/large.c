#include "judge/calls/large.h"

#include <float.h>
#include <string.h>

/* Halving stops at the first size below this, so at about four million. */
#define MOST_ELEMENTS 6e6
#define MOST_WORK 1e8

/* The same for a case that is only run because the grid stops growing. */
#define MOST_WORK_PAST_A_CAP 4e8
#define FIRST_INEXACT_FLOAT ((1L << FLT_MANT_DIG) + 1)
/* Less than this is the rounding of the last blocks. */
#define CLEARLY_MORE 1.2

static double elements_at(const Problem *problem, Sizes sizes)
{
    SlCase spec = problem_describe(problem, sizes, 1);
    gsize most = 0;
    for (int i = 0; i < SL_MOST_ARRAYS && spec.array[i].name; i++)
        most = MAX(most, array_count(&spec.array[i]));
    return (double)most;
}

static double work_at(const Problem *problem, Sizes sizes)
{
    SlCase spec = problem_describe(problem, sizes, 1);
    return spec.bytes + spec.flops;
}

/* An odd size stays odd, and a power of two stays one, as a problem may need that. No size falls
 * below the least that the exercise's own cases have. */
static Sizes halved(const Problem *problem, Sizes sizes, int which)
{
    long half = sizes.size[which] / 2 | sizes.size[which] % 2;
    for (guint i = 0; i < problem->cases->len; i++)
        if (g_array_index(problem->cases, Sizes, i).size[which] <= half)
            sizes.size[which] = half;
    return sizes;
}

/* Of the sizes whose half lowers the work, the one that costs the fewest elements; or -1. */
static int cheapest_to_halve(const Problem *problem, Sizes sizes)
{
    int best = -1;
    double most_left = 0;
    for (int which = 0; which < SL_MOST_SIZES; which++) {
        Sizes smaller = halved(problem, sizes, which);
        if (work_at(problem, smaller) < work_at(problem, sizes) &&
            elements_at(problem, smaller) > most_left) {
            best = which;
            most_left = elements_at(problem, smaller);
        }
    }
    return best;
}

static Sizes halved_to(const Problem *problem, double most_elements, double most_work)
{
    Sizes sizes = problem->timed;
    /* In turn, so that a grid keeps its proportions. */
    for (int turn = 0, useless = 0;
         useless < SL_MOST_SIZES && elements_at(problem, sizes) > most_elements; turn++) {
        Sizes smaller = halved(problem, sizes, turn % SL_MOST_SIZES);
        gboolean helps = elements_at(problem, smaller) < elements_at(problem, sizes);
        useless = helps ? 0 : useless + 1;
        sizes = helps ? smaller : sizes;
    }
    for (int which;
         work_at(problem, sizes) > most_work && (which = cheapest_to_halve(problem, sizes)) >= 0;)
        sizes = halved(problem, sizes, which);
    return sizes;
}

Sizes large_sizes(const Problem *problem)
{
    return halved_to(problem, MOST_ELEMENTS, MOST_WORK);
}

/* A grid that still grows beyond the largest case, but falls behind the data before the timed size,
 * has a cap such as 65535 blocks. Only a case just past it shows whether the kernel loops. */
static gboolean find_sizes_past_cap(const Call *largest, const Call *shapes, Sizes *sizes)
{
    const Problem *problem = largest->c->problem;
    double elements = elements_at(problem, case_sizes(largest->c));
    double growth =
        (double)shapes->status[0].most_threads / (double)MAX(largest->status[0].most_threads, 1);
    double cap = elements * growth;
    if (growth <= 1 || cap * CLEARLY_MORE > elements_at(problem, problem->timed))
        return FALSE;
    *sizes = halved_to(problem, 2 * cap, MOST_WORK_PAST_A_CAP);
    return elements_at(problem, *sizes) > cap && work_at(problem, *sizes) <= MOST_WORK_PAST_A_CAP;
}

static GArray *cases_to_run(const Problem *problem, const Task *task)
{
    GArray *cases = g_array_new(FALSE, FALSE, sizeof(Sizes));
    double most_elements = 0;
    for (guint i = 0; i < problem->cases->len; i++) {
        Sizes sizes = g_array_index(problem->cases, Sizes, i);
        if (work_at(problem, sizes) > MOST_WORK)
            continue;
        most_elements = MAX(most_elements, elements_at(problem, sizes));
        if (work_at(problem, sizes) > MOST_CHECKED_WORK)
            g_array_append_val(cases, sizes);
    }
    if (task_is_timed(task)) {
        Sizes large = large_sizes(problem);
        if (elements_at(problem, large) > most_elements && work_at(problem, large) <= MOST_WORK)
            g_array_append_val(cases, large);
    }
    return cases;
}

static Call *try_shapes(Pool *pool, const Toolchain *toolchain, const Call *right, Sizes sizes,
                        guint32 seed, GError **error)
{
    g_autoptr(Case) c = case_new(right->c->problem, sizes, right->ranks, error);
    if (!c)
        return NULL;
    /* Host code can read only the arrays that are on the host. */
    if (toolchain->arrays_on_host) {
        case_draw(c, seed, 0);
    } else {
        memcpy(c->spec.scalar, right->c->spec.scalar, sizeof c->spec.scalar);
        memcpy(c->request.scalar, right->c->request.scalar, sizeof c->request.scalar);
    }
    Call *call =
        pool_call(pool, c, (Conditions){.workers = right->workers, .shapes_only = TRUE}, error);
    /* Whatever the program keeps from this call is garbage. */
    pool_stop(pool);
    return call;
}

/* A number of blocks that is worked out in float is one short at this size. Only the shapes are
 * tried at first, since running the case would slow down every right program. */
static gboolean find_size_past_floats(Pool *pool, const Toolchain *toolchain, const Call *shapes,
                                      guint32 seed, Sizes *sizes)
{
    const Problem *problem = shapes->c->problem;
    *sizes = problem->timed;
    sizes->size[0] = FIRST_INEXACT_FLOAT;
    if (problem->timed.size[0] <= FIRST_INEXACT_FLOAT || toolchain->arrays_on_host ||
        elements_at(problem, *sizes) != FIRST_INEXACT_FLOAT ||
        work_at(problem, *sizes) > MOST_WORK_PAST_A_CAP ||
        shapes->status[0].most_threads < (guint64)problem->timed.size[0])
        return FALSE;
    g_autoptr(Call) call = try_shapes(pool, toolchain, shapes, *sizes, seed, NULL);
    return call && call->status[0].most_threads == FIRST_INEXACT_FLOAT - 1;
}

static Call *try_answer(Pool *pool, const Call *right, Sizes sizes, guint32 seed, GError **error)
{
    g_autoptr(Case) c = case_new(right->c->problem, sizes, right->ranks, error);
    if (!c)
        return NULL;
    case_draw(c, seed, 0);
    case_solve(c);
    return pool_call(pool, c, (Conditions){.workers = right->workers}, error);
}

static gboolean is_beyond_emulator(const Call *call)
{
    return call->outcome == OUTCOME_TIME || call->outcome == OUTCOME_MEMORY ||
           call_has_fault(call, SL_FAULT_UNSUPPORTED) || call_has_fault(call, SL_FAULT_MACHINE);
}

gboolean large_check(Pool *pool, const Toolchain *toolchain, const Call *right, guint32 seed,
                     Call **failed, Words *not_run, GError **error)
{
    const Problem *problem = right->c->problem;
    g_autoptr(Call) shapes = NULL;
    if (task_is_timed(toolchain->task)) {
        shapes = try_shapes(pool, toolchain, right, problem->timed, seed, error);
        if (!shapes || shapes->outcome != OUTCOME_RIGHT)
            return (*failed = g_steal_pointer(&shapes)) != NULL;
        if (!shapes->runner_lives)
            words_add(not_run, "at the timed size, the shape of any launch that follows the "
                               "host's first use of a result: that needs a GPU");
    }
    g_autoptr(GArray) cases = cases_to_run(problem, toolchain->task);
    const guint planned = cases->len;
    for (guint i = 0; i < cases->len; i++) {
        Sizes sizes = g_array_index(cases, Sizes, i);
        g_autoptr(Call) call = try_answer(pool, right, sizes, seed, error);
        if (call && is_beyond_emulator(call)) {
            g_autofree char *name = problem_name_sizes(problem, sizes.size);
            words_addf(not_run, "the cases from %s up: they are too much for the emulator", name);
            break;
        }
        if (!call || call->outcome != OUTCOME_RIGHT)
            return (*failed = g_steal_pointer(&call)) != NULL;
        if (i + 1 == planned && shapes &&
            (find_sizes_past_cap(call, shapes, &sizes) ||
             find_size_past_floats(pool, toolchain, shapes, seed, &sizes)))
            g_array_append_val(cases, sizes);
    }
    return TRUE;
}
