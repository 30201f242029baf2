/* Each function here prices one kind of loss, as time on a machine with a core for each thread.
 * Time is in instructions, each of about 0.2 ns. What the solution loses too is no cost. */
#include "judge/costs/thread_costs.h"

#include "base/text.h"

#include <math.h>

#define NANOSECONDS 5.0

/* For the thread that pays it. */
#define STRIDED_ACCESS_TIME (1.5 * NANOSECONDS)
#define SHARED_STORE_TIME (5 * NANOSECONDS)
#define ALLOCATION_TIME (20 * NANOSECONDS)
#define UNQUEUED_TASK_TIME (15 * NANOSECONDS)
#define NESTED_REGION_TIME (200 * NANOSECONDS)
#define WAIT_TIME (1000 * NANOSECONDS)

/* For all threads at once. */
#define REGION_TIME (2000 * NANOSECONDS)
#define BARRIER_TIME (1000 * NANOSECONDS)
#define CREATION_TIME (15000 * NANOSECONDS)
#define THREAD_SWITCH_TIME (3000 * NANOSECONDS)

/* For one thread at a time, while the others may work. */
#define ATOMIC_TIME (10 * NANOSECONDS)
#define CHUNK_TIME (30 * NANOSECONDS)
#define LOCK_TIME (50 * NANOSECONDS)
#define TASK_TIME (400 * NANOSECONDS)

/* Two threads would hide most faults, so a small machine counts as if it had more cores. */
#define FEWEST_THREADS 8
#define MOST_THREADS 32

/* A smaller cost is within the error of these prices. Unless the clock has shown that the code is
 * slow, it must be larger still, as fair programs differ by so much. */
#define LEAST_FACTOR 1.2
#define CLEAR_FACTOR 1.5
/* Fair ways to divide work into tasks differ by more. */
#define CLEAR_FACTOR_OF_TASKS 2.5
/* Of bytes plus flops. No overhead makes a smaller case run out of time, so that is a hang. */
#define LEAST_SLOW_CASE 1e5
#define FACTOR_OF_A_TIMEOUT 3

/* The error of a count that comes from samples, and of a different formula. */
#define SAME_COUNT 0.25
#define FEWEST_REPEATS 3
/* Of the work. The time that a thread spins for depends on the machine, and spoils the counts. */
#define MOST_WAITING 0.05

typedef struct {
    const ThreadCounts *own, *solution;
    int threads;
    gboolean has_solution;
    double progress; /* of the call, where the counts were cut short; else 1 */
    double fair_time;
    double least_factor;
    Costs *costs;
} Comparison;

typedef double Loss(const ThreadCounts *counts, int threads);

static double share(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

/* "1.2 million". The text lasts as long as the program. */
static const char *about(double number)
{
    g_autofree char *text = number >= 999.5e6 ? g_strdup_printf("%.3g billion", number / 1e9)
                            : number >= 1e6   ? g_strdup_printf("%.3g million", number / 1e6)
                                              : text_count(number);
    return g_intern_string(text);
}

static double factor_of(const Comparison *both, Loss *loss)
{
    double excess =
        loss(both->own, both->threads) - both->progress * loss(both->solution, both->threads);
    return 1 + excess / both->fair_time;
}

/* Adds a cost whose evidence is `own`, and then the sentence `solution` where there is one. */
static void add(const Comparison *both, Cause cause, Location location, double factor, char *own,
                char *solution, const char *cure)
{
    if (factor >= both->least_factor) {
        g_autofree char *where = both->threads > 1
                                     ? g_strdup_printf("with %d threads", both->threads)
                                     : g_strdup("on one rank");
        Cost *cost =
            costs_add(both->costs, cause, location, factor, "%s %s, %s.%s%s",
                      both->own->is_cut_short ? "In the first part of a call" : "In a call", where,
                      own, both->has_solution ? " " : "", both->has_solution ? solution : "");
        if (cure)
            cost_advise(cost, "%s", cure);
    }
    g_free(own);
    g_free(solution);
}

static gboolean uses_posix_threads(const Comparison *both)
{
    return both->own->calls[SL_PROBE_CREATE].count + both->solution->calls[SL_PROBE_CREATE].count >
           0;
}

/* How the work is shared. */

static double shape_loss(const ThreadCounts *counts, SlShape shape, int threads)
{
    return counts->phases[shape].time - counts->phases[shape].work / threads;
}

static double sharing_loss(const ThreadCounts *counts, int threads)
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
                               "loop, use smaller "
                               "chunks, or create tasks in place of sections.";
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

static void add_sharing(const Comparison *both)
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
        add(both, CAUSE_NOT_PARALLEL, phases->location, factor,
            g_strdup_printf(
                "%.0f%% of the work is done while only one thread runs, which takes "
                "%.0f%% of the time",
                percent, 100 * phases->time / (own->work / threads + sharing_loss(own, threads))),
            solution,
            percent > 90 ? NULL
                         : "Share this work among the threads too, or avoid it. By Amdahl's law, a "
                           "small serial part limits the speedup.");
    else if (worst == SL_SHAPE_ALONE)
        add(both, CAUSE_NOT_PARALLEL, phases->location, factor,
            g_strdup_printf("%.0f%% of the work is done by one thread at a time",
                            percent * phases->longest_share),
            solution, cure_for_sequence(both, phases));
    else if (worst == SL_SHAPE_NARROW)
        add(both, CAUSE_IDLE_CORES, phases->location, factor,
            g_strdup_printf("at most %d of them have work here",
                            phases->pieces ? MIN(phases->pieces, phases->team) : phases->team),
            solution, cure_for_idle_cores(both, phases));
    else
        add(both, CAUSE_LOAD_IMBALANCE, phases->location, factor,
            g_strdup_printf("the busiest does %.0f%% of the work here, and the others %.1f%% on "
                            "average",
                            100 * phases->longest_share,
                            100 * (1 - phases->longest_share) / (threads - 1)),
            solution, cure_for_imbalance(both, phases));
}

/* Synchronisation and other overhead. */

/* What it costs that `time` can be spent by only one thread at once. */
static double queue_loss(const ThreadCounts *counts, double time, int threads)
{
    return fmax(time / threads, time - counts->work / threads);
}

/* Threads beyond the cores have to take turns. */
static double meeting_loss(const Tally *meetings, double time, int threads)
{
    double whole = fmin(meetings->count, meetings->amount);
    return whole * time + (meetings->count - whole) * NESTED_REGION_TIME / threads +
           fmax(0, meetings->amount - meetings->count * threads) * THREAD_SWITCH_TIME;
}

static double call_loss(const ThreadCounts *counts, SlProbeKind kind, int threads)
{
    const Tally *calls = &counts->calls[kind];
    switch (kind) {
    case SL_PROBE_ATOMIC:
        return queue_loss(counts, calls->count * ATOMIC_TIME, threads);
    case SL_PROBE_CRITICAL:
    case SL_PROBE_LOCK:
        /* No work is noted under locks that differ from one use to the next. */
        return queue_loss(
            counts,
            calls->amount + calls->count * (calls->amount > calls->count ? LOCK_TIME : ATOMIC_TIME),
            threads);
    case SL_PROBE_CHUNK:
        return queue_loss(counts, calls->count * CHUNK_TIME, threads);
    case SL_PROBE_TASK:
    case SL_PROBE_TASKLOOP:
        return queue_loss(counts, (calls->count - calls->amount) * TASK_TIME, threads) +
               calls->amount * UNQUEUED_TASK_TIME / threads;
    case SL_PROBE_REGION:
        return meeting_loss(calls, REGION_TIME, threads);
    case SL_PROBE_BARRIER:
        return meeting_loss(calls, BARRIER_TIME, threads);
    case SL_PROBE_CREATE:
        return calls->count * CREATION_TIME;
    case SL_PROBE_WAIT:
        return calls->count * WAIT_TIME / threads;
    case SL_PROBE_ALLOCATION:
        return calls->count * ALLOCATION_TIME / threads;
    default:
        return 0;
    }
}

#define COMBINE_ONCE                                                                               \
    "Let each thread gather its own result in a local variable or array, and combine them once "   \
    "at "                                                                                          \
    "the end."
#define LARGER_TASKS                                                                               \
    "Give each task more work: below some thousands of elements, do the work directly and create " \
    "no task."

static const struct {
    SlProbeKind kind;
    Cause cause;
    const char *verb, *things, *cure;
} overheads[] = {
    {SL_PROBE_ATOMIC, CAUSE_SERIALISED, "makes", "atomic updates", COMBINE_ONCE},
    {SL_PROBE_CRITICAL, CAUSE_SERIALISED, "enters", "critical or ordered sections", COMBINE_ONCE},
    {SL_PROBE_LOCK, CAUSE_SERIALISED, "takes", "locks", COMBINE_ONCE},
    {SL_PROBE_CHUNK, CAUSE_OVERHEAD, "hands out", "chunks of a loop",
     "Use `schedule(static)` if the iterations cost the same. Otherwise hand out chunks with "
     "thousands of instructions each, such as whole rows."},
    {SL_PROBE_TASK, CAUSE_OVERHEAD, "creates", "tasks", LARGER_TASKS},
    {SL_PROBE_TASKLOOP, CAUSE_OVERHEAD, "creates", "tasks in a taskloop",
     "Give each task thousands of iterations, or let OpenMP choose their number."},
    {SL_PROBE_REGION, CAUSE_OVERHEAD, "starts", "parallel regions",
     "Start fewer regions, with more work in each: move the directive out to a loop around this "
     "one, or start one region and create tasks in it."},
    {SL_PROBE_BARRIER, CAUSE_OVERHEAD, "passes", "barriers",
     "Each `omp for` and `single` ends in a barrier. Share an outer loop, so that the threads do "
     "more work before they meet."},
    {SL_PROBE_CREATE, CAUSE_OVERHEAD, "creates", "threads",
     "Create one thread for each core, once, and give each a large part of the work."},
    {SL_PROBE_WAIT, CAUSE_OVERHEAD, "makes", "waits for other threads",
     "Let each thread do its whole part of the work before it waits for the others."},
    {SL_PROBE_ALLOCATION, CAUSE_OVERHEAD, "makes", "allocations",
     "Allocate once, outside the loop or the recursion, and use that memory again."},
};

static double time_of(const ThreadCounts *counts, int threads)
{
    double time = counts->work / threads + sharing_loss(counts, threads);
    for (SlProbeKind kind = 0; kind < SL_PROBE_KINDS; kind++)
        time += call_loss(counts, kind, threads);
    return time;
}

static void add_overhead(const Comparison *both, gsize index)
{
    SlProbeKind kind = overheads[index].kind;
    const Tally *own = &both->own->calls[kind];
    double theirs = both->solution->calls[kind].count;
    double excess = call_loss(both->own, kind, both->threads) -
                    both->progress * call_loss(both->solution, kind, both->threads);
    double factor = 1 + excess / both->fair_time;
    gboolean is_lock = kind == SL_PROBE_CRITICAL || kind == SL_PROBE_LOCK;
    gboolean is_meeting = kind == SL_PROBE_REGION || kind == SL_PROBE_BARRIER;
    if (is_lock && own->amount > own->count * LOCK_TIME) {
        const Tally *calls = both->solution->calls;
        double held = calls[SL_PROBE_CRITICAL].amount + calls[SL_PROBE_LOCK].amount;
        add(both, CAUSE_SERIALISED, own->location, factor,
            g_strdup_printf("%.0f%% of the work is done under a lock, by one thread at a time",
                            100 * share(own->amount, both->own->work)),
            g_strdup_printf("In the solution %.0f%% is.", 100 * share(held, both->solution->work)),
            "Do the work before you take the lock or enter the section, and only combine the "
            "results inside it.");
    } else if (is_meeting && own->amount > 2 * own->count * both->threads) {
        add(both, CAUSE_OVERHEAD, own->location, factor,
            g_strdup_printf("it starts teams of %s threads, which must take turns on the cores",
                            about(own->amount / own->count)),
            g_strdup("The solution starts one thread for each core."),
            "Leave the number of threads to OpenMP.");
    } else {
        add(both, overheads[index].cause, own->location, factor,
            g_strdup_printf("it %s %s %s, one for every %s instructions of work",
                            overheads[index].verb, about(own->count), overheads[index].things,
                            about(share(both->own->work, own->count))),
            theirs ? g_strdup_printf("The solution %s %s, one for every %s.", overheads[index].verb,
                                     about(theirs), about(both->solution->work / theirs))
                   : g_strdup_printf("The solution %s none.", overheads[index].verb),
            overheads[index].cure);
    }
}

/* The inner loop. */

static double shared_loss(const ThreadCounts *counts, int threads)
{
    return counts->shared.count * SHARED_STORE_TIME / threads;
}

static double strided_loss(const ThreadCounts *counts, int threads)
{
    return counts->strided.count * STRIDED_ACCESS_TIME / threads;
}

static double slow_loss(const ThreadCounts *counts, int threads)
{
    return counts->slow_work.count / threads;
}

static double numbers_at_once(const ThreadCounts *counts)
{
    return share(counts->arithmetic.amount, counts->arithmetic.count);
}

/* How many times as many instructions it runs as the solution; or 1, where that is not known. */
static double extra_work(const Comparison *both)
{
    return both->has_solution ? both->own->work / (both->progress * both->solution->work) : 1;
}

static double vector_factor(const Comparison *both)
{
    double own = numbers_at_once(both->own), solution = numbers_at_once(both->solution);
    if (own == 0 || own > solution / (own < 2 ? 2 : 4))
        return 1;
    double saving = both->own->is_cut_short
                        ? share(both->own->work, both->own->arithmetic.amount) /
                              share(both->solution->work, both->solution->arithmetic.amount)
                        : extra_work(both);
    return fmax(1, fmin(saving, solution / own));
}

static void add_inner_loop(const Comparison *both)
{
    const ThreadCounts *own = both->own, *solution = both->solution;
    add(both, CAUSE_FALSE_SHARING, own->shared.location, factor_of(both, shared_loss),
        g_strdup_printf(
            "%.0f%% of its %s stores go to cache lines in which up to %.0f threads write "
            "different elements at the same time",
            100 * share(own->shared.count, own->stores), about(own->stores), own->shared.amount),
        g_strdup_printf("In the solution %.0f%% do.",
                        100 * share(solution->shared.count, solution->stores)),
        "Keep what each thread writes together, and apart from the others: give it a local "
        "variable, "
        "an array of its own, or a block of neighbouring elements.");

    /* A stride also rules out vectors, so its cure brings both gains. */
    double strided = factor_of(both, strided_loss), vectors = vector_factor(both);
    add(both, CAUSE_STRIDED_ACCESS, own->strided.location,
        strided >= LEAST_FACTOR ? strided * vectors : 1,
        g_strdup_printf("%.0f%% of its accesses to memory are strided, and each fetches a cache "
                        "line. This one uses %.0f of the line's %d bytes",
                        100 * share(own->strided.count, own->loads + own->stores),
                        own->strided.amount, SL_CACHE_LINE),
        g_strdup_printf("In the solution %.0f%% are.",
                        100 * share(solution->strided.count, solution->loads + solution->stores)),
        NULL);
    add(both, CAUSE_NOT_VECTORISED, own->arithmetic.location, strided >= LEAST_FACTOR ? 1 : vectors,
        g_strdup_printf("each arithmetic instruction works on %.1f numbers on average",
                        numbers_at_once(own)),
        g_strdup_printf("In the solution each works on %.1f.", numbers_at_once(solution)),
        both->threads == 1 || uses_posix_threads(both)
            ? NULL
            : "Let the compiler use vectors in the innermost loop: give it a loop of its own over "
              "neighbouring elements, with no call or branch inside, and mark it `#pragma omp "
              "simd`. A sum "
              "also needs a `reduction` clause.");
}

/* Operations that the solution does not need. */

static void add_repeated_work(const Comparison *both)
{
    gboolean computes = both->solution->arithmetic.amount > both->solution->loads / 2;
    const ThreadCounts *own = both->own, *solution = both->solution;
    double count = computes ? own->arithmetic.amount : own->busiest_load.count;
    double needed = computes ? solution->arithmetic.amount : solution->busiest_load.count;
    /* A call that was cut short has done only some of the repeats. */
    double fewest = own->is_cut_short ? FEWEST_REPEATS : (1 - SAME_COUNT) * both->threads;
    if (both->threads > 1 && count > fewest * needed &&
        count < (1 + SAME_COUNT) * both->threads * needed)
        add(both, CAUSE_NOT_PARALLEL, (computes ? own->arithmetic : own->busiest_load).location,
            fmin(both->threads, extra_work(both)),
            g_strdup_printf("it does %s %s, as if each thread went through all of the work",
                            about(count), computes ? "floating-point operations" : "loads here"),
            g_strdup_printf("The solution does %s.", about(needed)),
            "Give each thread only its own part of the loop, and combine the results.");
}

static void add_slow_arithmetic(const Comparison *both)
{
    const ThreadCounts *own = both->own, *solution = both->solution;
    double slow = slow_loss(own, both->threads) - slow_loss(solution, both->threads);
    add(both, CAUSE_COSTLY_MATHS, own->slow_work.location,
        share(own->slow_work.count, own->work) >
                (1 + SAME_COUNT) * share(solution->slow_work.count, solution->work)
            ? fmin(extra_work(both), share(both->fair_time, both->fair_time - slow))
            : 1,
        g_strdup_printf("%.0f%% of the work is in divisions, roots and calls of the maths library",
                        100 * share(own->slow_work.count, own->work)),
        g_strdup_printf("In the solution %.0f%% is.",
                        100 * share(solution->slow_work.count, solution->work)),
        "Use cheaper operations in the inner loop: multiply in place of `pow`, compare squares in "
        "place of roots, and move a division that does not change out of the loop.");
}

void add_thread_costs(const Metered *metered, double least_factor, Costs *costs)
{
    static const ThreadCounts none;
    const ThreadCounts *own = &metered->submission;
    if (own->waiting_work > MOST_WAITING * own->work)
        return;
    gboolean has_solution = metered->solution.work > 0 && !metered->solution.is_cut_short;
    Comparison both = {own,
                       has_solution ? &metered->solution : &none,
                       metered->threads,
                       has_solution,
                       .progress = 1,
                       .least_factor = least_factor,
                       .costs = costs};
    if (own->is_cut_short && has_solution)
        both.progress = fmin(1, own->work / both.solution->work);
    /* A program that needs less work than the solution has that much time to lose. */
    both.fair_time = both.progress * time_of(both.solution, both.threads) +
                     fmax(0, own->work - both.progress * both.solution->work) / both.threads;
    if (both.threads > 1 && !own->is_cut_short && !own->has_unknown_threads)
        add_sharing(&both);
    for (gsize i = 0; i < G_N_ELEMENTS(overheads); i++)
        add_overhead(&both, i);
    add_inner_loop(&both);
    if (has_solution && both.progress == 1) {
        add_repeated_work(&both);
        add_slow_arithmetic(&both);
    }
}

static void count_with(const Trial *trial, int threads, Costs *costs)
{
    Verdict verdict = trial->record->verdict;
    gboolean may_be_fair = verdict == VERDICT_PASSED || verdict == VERDICT_CORRECT;
    Metered metered;
    if (meter_trial(trial, threads, &metered))
        add_thread_costs(&metered, may_be_fair ? CLEAR_FACTOR : LEAST_FACTOR, costs);
}

void count_thread_costs(Trial *trial, const Call *timed, Costs *costs)
{
    (void)timed;
    count_with(trial, CLAMP(trial->context.machine->cores, FEWEST_THREADS, MOST_THREADS), costs);
}

void count_loop_costs(const Trial *trial, Costs *costs)
{
    count_with(trial, 1, costs);
}

gboolean diagnose_thread_overhead(Trial *trial, const Call *call)
{
    if (call->options.timed || call->asleep ||
        call->c->spec.bytes + call->c->spec.flops < LEAST_SLOW_CASE)
        return FALSE;
    g_autoptr(Costs) costs = costs_new();
    count_thread_costs(trial, NULL, costs);
    costs_rank(costs);
    const Cost *cost = costs->len ? costs->pdata[0] : NULL;
    if (!cost || cost->factor < FACTOR_OF_A_TIMEOUT ||
        (cost->cause != CAUSE_OVERHEAD && cost->cause != CAUSE_SERIALISED))
        return FALSE;
    record_explain(trial->record, cost->cause, "%s", cost->evidence);
    record_advise(trial->record, "%s", cost->cure);
    trial->record->location = cost->location;
    return TRUE;
}
