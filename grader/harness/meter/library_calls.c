/* What the calls of GCC's OpenMP library, of Pthreads and of the C library mean for the counts.
 * A probe before a call may change its arguments, which is how the meter gets to run first and last
 * in each thread and task. */
#include "meter.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* So many at one site show what the program spends its time on. */
#define MOST_CHUNKS 1000000
#define MOST_TASKS 2000000
#define MOST_LOCKS 200000
#define MOST_REGIONS 1500
#define MOST_CREATIONS 1000
#define MOST_WAITS 20000

#define BYTES_AN_INSTRUCTION 4

/* Of GOMP_taskloop's flags. */
#define TASKLOOP_IF (1U << 10)
#define TASKLOOP_NOGROUP (1U << 11)

/* A program with POSIX threads is linked without these. */
int omp_get_num_threads(void) __attribute__((weak));
int omp_in_final(void) __attribute__((weak));

static SlOutlined *region_body;
static int region_team;
static int living_threads, most_living_threads;

static void add_amount(uint32_t site, int64_t amount)
{
    __atomic_fetch_add(&sl_meter.sites[site].amount, (uint64_t)amount, __ATOMIC_RELAXED);
}

static bool shares_work(const SlThread *thread)
{
    return thread->is_in_region && !thread->nested_regions;
}

static void run_region(void *data)
{
    sl_meter_enter();
    __atomic_store_n(&region_team, omp_get_num_threads(), __ATOMIC_RELAXED);
    sl_meter_thread->is_in_region = true;
    region_body(data);
    sl_meter_thread->is_in_region = false;
    sl_meter_leave();
}

static void start_region(SlThread *thread, uint32_t site, uintptr_t *arguments)
{
    if (sl_meter.has_team) {
        thread->nested_regions++;
        sl_meter_count(site, MOST_LOCKS);
        return;
    }
    sl_meter_count(site, MOST_REGIONS);
    sl_meter_open_team(site);
    region_body = (SlOutlined *)arguments[0];
    arguments[0] = (uintptr_t)run_region;
}

static void end_region(SlThread *thread, uint32_t site)
{
    if (thread->nested_regions) {
        thread->nested_regions--;
        return;
    }
    add_amount(site, region_team);
    sl_meter_close_team(region_team);
}

static void reach_barrier(uint32_t site)
{
    if (sl_meter.sites[site].count >= MOST_REGIONS)
        sl_meter_cut_short();
    sl_meter_reach_barrier(site, omp_get_num_threads());
}

/* Each task runs at once, inside its parent. The parent's chain then goes on from where it was, as
 * if another thread had taken the task. */
static void run_task(void *data)
{
    SlThread *thread = sl_meter_thread;
    SlTask task = thread->next_task;
    sl_meter_count(task.site, MOST_TASKS);
    if (!task.is_deferred)
        add_amount(task.site, 1);
    if (thread->waited)
        add_amount(thread->wait_site, thread->waited);
    thread->waited = 0;
    sl_meter_end_piece(thread);
    int64_t start = thread->chain, siblings = thread->childrens_chain;
    thread->childrens_chain = 0;
    task.function(data);
    sl_meter_end_piece(thread);
    thread->childrens_chain = thread->chain > siblings ? thread->chain : siblings;
    if (task.is_deferred)
        thread->chain = start;
    thread->waited = 0;
    task.done++;
    thread->next_task = task;
}

static void start_tasks(SlThread *thread, uint32_t site, uintptr_t *arguments, bool may_defer)
{
    bool is_deferred = may_defer && shares_work(thread) && !omp_in_final();
    sl_meter_settle(thread);
    thread->next_task =
        (SlTask){(SlOutlined *)arguments[0], site, is_deferred, .work_before = thread->total};
    arguments[0] = (uintptr_t)run_task;
    sl_meter.phases[sl_meter.phase].has_tasks = true;
}

/* Returns how long it waits. */
static int64_t wait_for_tasks(SlThread *thread)
{
    sl_meter_settle(thread);
    int64_t waited =
        thread->childrens_chain > thread->chain ? thread->childrens_chain - thread->chain : 0;
    thread->chain += waited;
    return waited;
}

static void end_taskloop(SlThread *thread, uint32_t site)
{
    const SlTask *task = &thread->next_task;
    SlSite *counts = &sl_meter.sites[site];
    if (task->is_deferred && task->done > SL_QUEUED_TASKS_A_THREAD) {
        if (task->done > counts->most_tasks)
            counts->most_tasks = task->done;
        __atomic_fetch_add(&counts->task_work, (uint64_t)(thread->total - task->work_before),
                           __ATOMIC_RELAXED);
    }
    if (task->is_awaited)
        wait_for_tasks(thread);
}

static void ask_for_lock(SlThread *thread, uint32_t site, uintptr_t lock)
{
    SlSite *counts = &sl_meter.sites[site];
    sl_meter_cut(thread);
    if (!sl_meter.has_team)
        return;
    if (counts->lock != lock) {
        counts->has_many_locks |= counts->lock != 0;
        counts->lock = lock;
    }
    sl_meter_count(site, MOST_LOCKS);
    if (thread->locks++ == 0) {
        thread->lock_site = site;
        thread->locked_at = thread->total;
    }
}

static void release_lock(SlThread *thread)
{
    sl_meter_settle(thread);
    if (thread->locks && --thread->locks == 0 && !sl_meter.sites[thread->lock_site].has_many_locks)
        add_amount(thread->lock_site, thread->total - thread->locked_at);
}

typedef struct {
    void *(*function)(void *);
    void *argument;
} Start;

static void *run_thread(void *data)
{
    Start start = *(Start *)data;
    free(data);
    sl_meter_enter();
    void *result = start.function(start.argument);
    sl_meter_leave();
    return result;
}

static void create_thread(uint32_t site, uintptr_t *arguments)
{
    Start *start = malloc(sizeof *start);
    if (!start)
        sl_meter_cut_short();
    sl_meter_count(site, MOST_CREATIONS);
    *start = (Start){(void *(*)(void *))arguments[2], (void *)arguments[3]};
    arguments[2] = (uintptr_t)run_thread;
    arguments[3] = (uintptr_t)start;
    if (!sl_meter.has_team)
        sl_meter_open_team(site);
    int living = __atomic_add_fetch(&living_threads, 1, __ATOMIC_RELAXED);
    if (living > most_living_threads)
        most_living_threads = living;
}

static void join_thread(const SlThread *thread)
{
    if (__atomic_sub_fetch(&living_threads, 1, __ATOMIC_RELAXED) > 0 || thread->is_in_region)
        return;
    sl_meter_close_team(most_living_threads + 1);
    most_living_threads = 0;
}

/* An `omp for` outside any region ends in a barrier of one thread. */
static void add_work_without_team(SlThread *thread, uint32_t site)
{
    sl_meter_settle(thread);
    int64_t work = thread->total - thread->at_lone_barrier;
    sl_meter.sites[site].lone_work += (uint64_t)(work < thread->in_phase ? work : thread->in_phase);
    thread->at_lone_barrier = thread->total;
}

static void copy(uint32_t site, uintptr_t bytes)
{
    int64_t work = (int64_t)(bytes / BYTES_AN_INSTRUCTION);
    sl_meter_add_work(work);
    if (!sl_meter.has_team)
        add_amount(site, work);
}

void sl_meter_before_call(SlThread *thread, SlProbeKind kind, uint32_t site, uintptr_t *arguments)
{
    switch (kind) {
    case SL_PROBE_COPY:
        copy(site, arguments[2]);
        break;
    case SL_PROBE_ALLOCATION:
        sl_meter_count(site, MOST_TASKS);
        break;
    case SL_PROBE_REGION:
        start_region(thread, site, arguments);
        break;
    case SL_PROBE_BARRIER:
        if (shares_work(thread))
            reach_barrier(site);
        else if (!sl_meter.has_team)
            add_work_without_team(thread, site);
        break;
    case SL_PROBE_CHUNK:
        if (!shares_work(thread))
            break;
        sl_meter_cut(thread);
        sl_meter.phases[sl_meter.phase].has_chunks = true;
        sl_meter_count(site, MOST_CHUNKS);
        break;
    case SL_PROBE_TASK:
        start_tasks(thread, site, arguments, (uint8_t)arguments[5]);
        arguments[5] = false;
        break;
    case SL_PROBE_TASKLOOP:
        start_tasks(thread, site, arguments, arguments[5] & TASKLOOP_IF);
        thread->next_task.is_awaited = !(arguments[5] & TASKLOOP_NOGROUP);
        arguments[5] &= ~TASKLOOP_IF;
        break;
    case SL_PROBE_TASKWAIT:
        thread->waited = wait_for_tasks(thread);
        thread->wait_site = site;
        break;
    case SL_PROBE_CRITICAL:
    case SL_PROBE_LOCK:
        ask_for_lock(thread, site, kind == SL_PROBE_LOCK ? arguments[0] : 0);
        break;
    case SL_PROBE_UNLOCK:
        release_lock(thread);
        break;
    case SL_PROBE_CREATE:
        create_thread(site, arguments);
        break;
    case SL_PROBE_EXIT:
        sl_meter_leave();
        break;
    case SL_PROBE_WAIT:
        sl_meter_cut(thread);
        sl_meter_count(site, MOST_WAITS);
        break;
    case SL_PROBE_SYSCONF:
        thread->asks_for_cores =
            (int)arguments[0] == _SC_NPROCESSORS_ONLN || (int)arguments[0] == _SC_NPROCESSORS_CONF;
        break;
    default:
        break;
    }
}

void sl_meter_after_call(SlThread *thread, SlProbeKind kind, uint32_t site, uintptr_t *result)
{
    if (kind == SL_PROBE_CORES || (kind == SL_PROBE_SYSCONF && thread->asks_for_cores))
        *result = (uintptr_t)sl_meter.cores;
    else if (kind == SL_PROBE_REGION)
        end_region(thread, site);
    else if (kind == SL_PROBE_BARRIER && shares_work(thread))
        sl_meter_enter();
    else if (kind == SL_PROBE_TASKLOOP)
        end_taskloop(thread, site);
    else if (kind == SL_PROBE_JOIN)
        join_thread(thread);
}
