/* Time that is lost because the threads do not have equal shares of the work. */
#include "judge/costs/thread_losses.h"

/* Fair ways to divide work into tasks differ by more. */
#define CLEAR_FACTOR_OF_TASKS 2.5

static double shape_loss(const ThreadCounts *counts, SlShape shape, int threads)
{
    return counts->phases[shape].time - counts->phases[shape].work / threads;
}

double sharing_loss(const ThreadCounts *counts, int threads)
{
    double loss = 0;
    for (SlShape shape = 0; shape < SL_SHAPES; shape++)
        loss += shape_loss(counts, shape, threads);
    return loss;
}

static char *busy_threads(const ThreadCounts *counts, int threads)
{
    double time = counts->work / threads + sharing_loss(counts, threads);
    return g_strdup_printf("The solution keeps %.1f threads busy on average.",
                           share(counts->work, time));
}

static const char *cure_for_sequence(const Comparison *both, const Phases *phases)
{
    if (uses_posix_threads(both))
        return NULL;
    if (phases->team == 1)
        return "This team has one thread. Leave the number of threads to OpenMP, and check any "
               "`if` clause.";
    return phases->has_tasks
               ? "Create several tasks before you wait for any of them, and give them "
                 "equal parts of the work."
               : "Share this work among the team in many pieces, with `omp for` or "
                 "with tasks. Only one thread runs a `single` or `master` block.";
}

static const char *cure_for_idle_cores(const Comparison *both, const Phases *phases)
{
    if (uses_posix_threads(both))
        return "Start as many threads as the caller asks for, and give each a part of the work.";
    if (phases->team < both->threads)
        return "Do not fix the number of threads. Remove `num_threads` or `omp_set_num_threads`, "
               "and OpenMP starts one for each core.";
    return phases->has_tasks ? "Keep creating tasks until there are several for each thread."
                             : "Make at least one piece of work for each thread: share a longer "
                               "loop, use smaller chunks, or create tasks in place of sections.";
}

static const char *cure_for_imbalance(const Comparison *both, const Phases *phases)
{
    if (uses_posix_threads(both))
        return "Give each thread the same amount of work.";
    if (phases->has_tasks)
        return "Divide the largest tasks further, and keep the work between them short.";
    return phases->has_chunks ? "Hand out smaller chunks, so that no single one holds much of the "
                                "work: `schedule(dynamic)` hands out one iteration at a time."
                              : "Hand out small pieces on demand, with `schedule(dynamic)` on the "
                                "loop that is shared.";
}

void add_sharing(const Comparison *both)
{
    const ThreadCounts *own = both->own;
    int threads = both->threads;
    SlShape worst = 0;
    for (SlShape shape = 0; shape < SL_SHAPES; shape++)
        if (shape_loss(own, shape, threads) > shape_loss(own, worst, threads))
            worst = shape;
    const Phases *phases = &own->phases[worst];
    double factor = factor_of(both, sharing_loss);
    /* Only a solution can show that the chain of tasks might be shorter. */
    if (worst == SL_SHAPE_WIDE && phases->has_tasks &&
        (!both->has_solution || factor < CLEAR_FACTOR_OF_TASKS))
        return;
    double percent = 100 * share(phases->work, own->work);
    char *solution = busy_threads(both->solution, threads);
    if (worst == SL_SHAPE_SERIAL)
        add_loss(
            both, CAUSE_NOT_PARALLEL, phases->location, factor,
            g_strdup_printf(
                "%.0f%% of the work is done while only one thread runs, which takes "
                "%.0f%% of the time",
                percent, 100 * phases->time / (own->work / threads + sharing_loss(own, threads))),
            solution,
            percent > 90 ? NULL
                         : "Share this work among the threads too, or avoid it. By Amdahl's law, a "
                           "small serial part limits the speedup.");
    else if (worst == SL_SHAPE_ALONE)
        add_loss(both, CAUSE_NOT_PARALLEL, phases->location, factor,
                 g_strdup_printf("%.0f%% of the work is done by one thread at a time",
                                 percent * phases->longest_share),
                 solution, cure_for_sequence(both, phases));
    else if (worst == SL_SHAPE_NARROW)
        add_loss(both, CAUSE_IDLE_CORES, phases->location, factor,
                 g_strdup_printf("at most %d of them have work here",
                                 phases->pieces ? MIN(phases->pieces, phases->team) : phases->team),
                 solution, cure_for_idle_cores(both, phases));
    else
        add_loss(
            both, CAUSE_LOAD_IMBALANCE, phases->location, factor,
            g_strdup_printf("the busiest does %.0f%% of the work here, and the others %.1f%% on "
                            "average",
                            100 * phases->longest_share,
                            100 * (1 - phases->longest_share) / (threads - 1)),
            solution, cure_for_imbalance(both, phases));
}
