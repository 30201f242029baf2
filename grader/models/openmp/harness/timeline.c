/*
 * Puts each thread's work and waiting on the timeline. The linker sends the calls that GCC makes
 * for each directive through here (--wrap), in the build for a timeline only.
 */
#include "checkers/timeline.h"

#include <omp.h>
#include <stddef.h>

typedef void Body(void *data);

typedef struct {
    const char *name; /* NULL while the thread works */
    const void *site;
} Wait;

#define NO_WAIT ((Wait){NULL, NULL})

/* The extra threads of a nested team have no lane. */
static __thread bool has_lane;
static __thread Wait current = {"wait for work", NULL};

SlThreadState *sl_timeline_thread(void)
{
    static __thread SlThreadState state;
    return &state;
}

void sl_timeline_model_begin(void)
{
    has_lane = true;
    current = NO_WAIT;
}

/* Returns what the thread did before. */
static Wait change_to(Wait next)
{
    Wait before = current;
    current = next;
    if (has_lane && (before.name || next.name))
        sl_timeline_switch(next.name ? SL_WAITING : SL_WORKING, next.name, next.site);
    return before;
}

/* The runtime copies a task's data, so nothing can be passed beside it. Each body has a function of
 * its own here instead, which the runtime calls in its place. */
#define FOUR_SLOTS(DO, a, b, c, d) DO(a) DO(b) DO(c) DO(d)
#define EACH_SLOT(DO)                                                                              \
    FOUR_SLOTS(DO, 0, 1, 2, 3)                                                                     \
    FOUR_SLOTS(DO, 4, 5, 6, 7)                                                                     \
    FOUR_SLOTS(DO, 8, 9, 10, 11)                                                                   \
    FOUR_SLOTS(DO, 12, 13, 14, 15)                                                                 \
    FOUR_SLOTS(DO, 16, 17, 18, 19)                                                                 \
    FOUR_SLOTS(DO, 20, 21, 22, 23)
#define SLOTS 24

static Body *bodies[SLOTS];

static void run_body(int slot, void *data)
{
    if (omp_get_level() == 1) {
        has_lane = true;
        sl_timeline_thread()->lane = omp_get_thread_num();
    }
    Wait before = change_to(NO_WAIT);
    bodies[slot](data);
    change_to(before);
}

#define DEFINE_STAND_IN(slot)                                                                      \
    static void stand_in_##slot(void *data)                                                        \
    {                                                                                              \
        run_body(slot, data);                                                                      \
    }
EACH_SLOT(DEFINE_STAND_IN)

static Body *watched(Body *body)
{
#define NAME_STAND_IN(slot) stand_in_##slot,
    static Body *const stand_ins[SLOTS] = {EACH_SLOT(NAME_STAND_IN)};
    for (int slot = 0; slot < SLOTS; slot++) {
        Body *known = __atomic_load_n(&bodies[slot], __ATOMIC_ACQUIRE);
        if ((!known && __atomic_compare_exchange_n(&bodies[slot], &known, body, false,
                                                   __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) ||
            known == body)
            return stand_ins[slot];
    }
    return body;
}

#define LIST(...) __VA_ARGS__
#define HERE(name) ((Wait){name, __builtin_return_address(0)})

/* Weak, as an older runtime lacks some. */
#define WATCH(function, wait, parameters, arguments)                                               \
    void __real_##function(LIST parameters) __attribute__((weak));                                 \
    void __wrap_##function(LIST parameters)                                                        \
    {                                                                                              \
        Wait before = change_to(wait);                                                             \
        __real_##function(LIST arguments);                                                         \
        change_to(before);                                                                         \
    }

#define REGION HERE("start or end of a parallel region")
#define WATCH_LOOP(function)                                                                       \
    WATCH(function, REGION,                                                                        \
          (Body * body, void *data, unsigned threads, long start, long end, long step, long chunk, \
           unsigned flags),                                                                        \
          (watched(body), data, threads, start, end, step, chunk, flags))
#define WATCH_RUNTIME_LOOP(function)                                                               \
    WATCH(function, REGION,                                                                        \
          (Body * body, void *data, unsigned threads, long start, long end, long step,             \
           unsigned flags),                                                                        \
          (watched(body), data, threads, start, end, step, flags))

WATCH(GOMP_parallel, REGION, (Body * body, void *data, unsigned threads, unsigned flags),
      (watched(body), data, threads, flags))
WATCH(GOMP_parallel_sections, REGION,
      (Body * body, void *data, unsigned threads, unsigned count, unsigned flags),
      (watched(body), data, threads, count, flags))
WATCH_LOOP(GOMP_parallel_loop_dynamic)
WATCH_LOOP(GOMP_parallel_loop_guided)
WATCH_LOOP(GOMP_parallel_loop_nonmonotonic_dynamic)
WATCH_LOOP(GOMP_parallel_loop_nonmonotonic_guided)
WATCH_RUNTIME_LOOP(GOMP_parallel_loop_runtime)
WATCH_RUNTIME_LOOP(GOMP_parallel_loop_nonmonotonic_runtime)
WATCH_RUNTIME_LOOP(GOMP_parallel_loop_maybe_nonmonotonic_runtime)

/* GCC before 11 does not pass the last argument, and its runtime does not read it. */
WATCH(GOMP_task, NO_WAIT,
      (Body * body, void *data, void *copy, long size, long alignment, bool is_deferred,
       unsigned flags, void **depend, int priority, void *detach),
      (watched(body), data, copy, size, alignment, is_deferred, flags, depend, priority, detach))

#define WATCH_TASKLOOP(function, Index)                                                            \
    WATCH(function, HERE("taskloop"),                                                              \
          (Body * body, void *data, void *copy, long size, long alignment, unsigned flags,         \
           unsigned long tasks, int priority, Index start, Index end, Index step),                 \
          (watched(body), data, copy, size, alignment, flags, tasks, priority, start, end, step))

WATCH_TASKLOOP(GOMP_taskloop, long)
WATCH_TASKLOOP(GOMP_taskloop_ull, unsigned long long)

WATCH(GOMP_barrier, HERE("barrier"), (void), ())
WATCH(GOMP_loop_end, HERE("barrier"), (void), ())
WATCH(GOMP_sections_end, HERE("barrier"), (void), ())
WATCH(GOMP_taskwait, HERE("taskwait"), (void), ())
WATCH(GOMP_taskgroup_end, HERE("end of a taskgroup"), (void), ())
WATCH(GOMP_ordered_start, HERE("ordered"), (void), ())
WATCH(GOMP_atomic_start, HERE("atomic"), (void), ())
WATCH(GOMP_critical_start, HERE("critical"), (void), ())
WATCH(GOMP_critical_name_start, HERE("critical"), (void **name), (name))
WATCH(omp_set_lock, HERE("omp_set_lock"), (omp_lock_t * lock), (lock))
WATCH(omp_set_nest_lock, HERE("omp_set_nest_lock"), (omp_nest_lock_t * lock), (lock))
