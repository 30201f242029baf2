#include "survey.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#define MOST_LOOPS 32
#define COMPARED_ACCESSES 16

/* A step is an iteration or an access. A region is left after so many. */
#define MOST_STEPS (1 << 25)
/* After so many, a loop runs no further pair. */
#define ENOUGH_STEPS (1 << 22)
#define HOST_ACCESSES_BETWEEN_CLOCKS (1 << 20)

/* Pairs lie ever further apart. The first iterations often belong to an edge. */
#define PAIR_SPACING 8
#define PAIR_OFFSET 37

#define CACHE_LINE 128

typedef struct Loop Loop;

struct Loop {
    int number, sharing; /* the second includes that of the loops around it */
    Loop *outer;
    bool has_inner;
    uint64_t iterations, runs, accesses;
    uint64_t outer_run, index, next_pair; /* where it is in one run of the outer loop */

    bool is_second; /* of a pair */
    unsigned seen, seen_by_first;
    struct {
        uintptr_t address, site;
    } of_first[COMPARED_ACCESSES];
    uint64_t near, far, stride, stride_site;

    uintptr_t atomic_address, atomic_site;
    uint64_t atomics, runs_with_atomics, last_atomic_run;
};

/* The first loop stands for the region itself. */
static struct {
    Loop loops[MOST_LOOPS];
    int loop_count;
    Loop *running, *latest;
    uint64_t steps;
    long groups;
    unsigned threads;
    bool has_threads, is_unclear, is_partial;
    jmp_buf end;
} region;

void off_survey_groups(long asked)
{
    region.groups = asked;
}

void off_survey_threads(unsigned asked)
{
    region.has_threads = true;
    region.threads = asked;
}

static void take_step(void)
{
    if (++region.steps < MOST_STEPS)
        return;
    region.is_partial = true;
    longjmp(region.end, 1);
}

static Loop *find_loop(int number)
{
    for (int i = 0; i < region.loop_count; i++)
        if (region.loops[i].number == number)
            return &region.loops[i];
    return NULL;
}

static Loop *enter_loop(int number, int outer_number, int sharing)
{
    Loop *loop = find_loop(number);
    if (loop)
        return loop;
    Loop *outer = find_loop(outer_number);
    /* A loop in a function may lie inside any other. */
    if (!outer || region.loop_count == MOST_LOOPS) {
        region.is_unclear = true;
        longjmp(region.end, 1);
    }
    outer->has_inner = true;
    loop = &region.loops[region.loop_count++];
    *loop = (Loop){.number = number, .sharing = sharing | outer->sharing, .outer = outer};
    return loop;
}

int emu_sample(int number, int outer_number, int sharing)
{
    if (!sl_surveys() || !off_on_device)
        return true;
    if (!region.latest || region.latest->number != number)
        region.latest = enter_loop(number, outer_number, sharing);
    Loop *loop = region.latest;
    if (loop->outer_run != loop->outer->runs) {
        loop->outer_run = loop->outer->runs;
        loop->index = loop->next_pair = 0;
    }
    loop->iterations++;
    take_step();
    uint64_t index = loop->index++;
    region.running = loop->outer;
    if (index < loop->next_pair)
        return false;
    loop->is_second = index > loop->next_pair;
    if (region.steps > ENOUGH_STEPS && loop->runs && (loop->has_inner || !loop->is_second)) {
        loop->next_pair = UINT64_MAX;
        return false;
    }
    if (loop->is_second)
        loop->next_pair = index * PAIR_SPACING + PAIR_OFFSET;
    loop->seen_by_first = loop->seen;
    loop->seen = 0;
    loop->runs++;
    region.running = loop;
    return true;
}

ALSO_FOR_FORTRAN(emu_sample);

static void compare_with_neighbour(Loop *loop, const Access *access)
{
    unsigned at = loop->seen++;
    if (!loop->is_second) {
        loop->of_first[at].address = access->range.start;
        loop->of_first[at].site = access->site;
        return;
    }
    if (at >= loop->seen_by_first || loop->of_first[at].site != access->site)
        return;
    uint64_t stride = (uint64_t)labs((long)(access->range.start - loop->of_first[at].address));
    loop->near += stride && stride < CACHE_LINE;
    if (stride >= CACHE_LINE && loop->far++ == 0) {
        loop->stride = stride;
        loop->stride_site = access->site;
    }
}

static void count_atomic(Loop *loop, const Access *access)
{
    if (!loop->atomics) {
        loop->atomic_address = access->range.start;
        loop->atomic_site = access->site;
    }
    if (access->range.start != loop->atomic_address || access->site != loop->atomic_site)
        return;
    loop->atomics++;
    loop->runs_with_atomics += loop->last_atomic_run != loop->runs;
    loop->last_atomic_run = loop->runs;
}

void off_survey_access(const Access *access)
{
    static __thread unsigned host_accesses;
    if (!off_on_device) {
        if (host_accesses++ % HOST_ACCESSES_BETWEEN_CLOCKS == 0)
            sl_survey_check_time();
        return;
    }
    Loop *loop = region.running;
    loop->accesses++;
    take_step();
    bool is_atomic = access->kind == STORE && (access->excludes || off_launch.locks[OWN_TEAM] ||
                                               off_launch.locks[EVERYBODY]);
    if ((!is_atomic && loop->seen == COMPARED_ACCESSES) || !off_block_near(access->range.start))
        return;
    if (is_atomic)
        count_atomic(loop, access);
    else
        compare_with_neighbour(loop, access);
}

/* How many iterations it would have had, if all of the loops around it had run. */
static double all_iterations(const Loop *loop)
{
    double iterations = (double)loop->iterations;
    for (const Loop *outer = loop->outer; outer; outer = outer->outer)
        iterations *= (double)outer->iterations / (double)outer->runs;
    return iterations;
}

static uint64_t in_all_iterations(const Loop *loop, uint64_t count)
{
    return loop->runs ? (uint64_t)(all_iterations(loop) * (double)count / (double)loop->runs) : 0;
}

static uint64_t steps_of(const Loop *loop)
{
    return in_all_iterations(loop, loop->runs + loop->accesses);
}

static void describe_sharing(const Loop *loop, uint64_t *columns)
{
    if (loop->sharing & ~SHARED_BY_GROUPS && loop->far > 2 * loop->near && !loop->has_inner) {
        columns[SL_STRIDE] = loop->stride;
        columns[SL_STRIDE_SITE] = loop->stride_site;
    }
    /* Otherwise the program may divide the work by its own arithmetic. */
    if (!(loop->sharing & SHARED_BY_GROUPS) ||
        (region.has_threads && !(loop->sharing & SHARED_BY_THREADS)))
        return;
    if (!(loop->sharing & SHARED_BY_LANES) && !loop->has_inner)
        columns[SL_GROUP_SIZE] = region.has_threads ? region.threads : 1;
    uint64_t width = loop->has_inner ? 0 : (uint64_t)all_iterations(loop);
    /* A loop that was left early says nothing, unless it was long already. */
    columns[SL_WIDTH] = !region.is_partial || width > ENOUGH_STEPS ? width : 0;
    if (region.is_partial)
        return;
    while (loop->outer->sharing & SHARED_BY_GROUPS)
        loop = loop->outer;
    columns[SL_MOST_GROUPS] = loop->iterations;
}

static void describe(uint64_t *columns)
{
    const Loop *heaviest = region.loops;
    for (const Loop *loop = region.loops; loop < region.loops + region.loop_count; loop++) {
        columns[SL_STEPS] += steps_of(loop);
        heaviest = steps_of(loop) > steps_of(heaviest) ? loop : heaviest;
        uint64_t atomics = in_all_iterations(loop, loop->atomics);
        if (loop->runs_with_atomics == loop->runs && atomics > columns[SL_ATOMICS]) {
            columns[SL_ATOMICS] = atomics;
            columns[SL_ATOMIC_SITE] = loop->atomic_site;
        }
    }
    columns[SL_GROUPS_ASKED] = (uint64_t)region.groups;
    columns[SL_IS_PARTIAL] = region.is_partial;
    if (!region.is_unclear)
        describe_sharing(heaviest, columns);
}

void off_survey_region(void (*run)(void *arguments), void *arguments)
{
    uint64_t *columns = sl_survey_count(SL_LAUNCHES, off_directive, 0);
    if (!columns || (off_launch.flags & REGION_LEFT_TO_COMPILER) ||
        (off_file_flags & FILE_IS_UNUSUAL))
        return;
    memset(&region, 0, sizeof region);
    region.loops[region.loop_count++] = (Loop){.iterations = 1, .runs = 1};
    region.running = region.loops;
    region.groups = 1;
    if (!setjmp(region.end))
        run(arguments);
    describe(columns);
}
