/* Divides a call into phases, and works out how long each would take with a core for each thread.
 */
#include "meter.h"

#include <pthread.h>

/* Of a phase's work, in its longest chain. */
#define NEARLY_ALL 0.8
/* Of the cores, with a thread and a piece of work. */
#define TOO_FEW 0.75

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t phase_start;
static int at_barrier;

static SlPhaseCounts *current(void)
{
    return &sl_meter.phases[sl_meter.phase];
}

/* Adds the thread's work to the phase. The caller holds the lock. */
static void hand_in(SlThread *thread)
{
    SlPhaseCounts *phase = current();
    sl_meter_cut(thread);
    phase->work += thread->in_phase;
    phase->pieces += thread->pieces;
    if (thread->longest_chain > phase->longest_chain)
        phase->longest_chain = thread->longest_chain;
    thread->in_phase = thread->longest_chain = thread->pieces = 0;
}

static SlShape shape_of(const SlPhaseCounts *phase)
{
    if (!sl_meter.has_team)
        return SL_SHAPE_SERIAL;
    if ((double)phase->time >= NEARLY_ALL * (double)phase->work)
        return SL_SHAPE_ALONE;
    int busy = phase->pieces && phase->pieces < phase->team ? phase->pieces : phase->team;
    return busy <= TOO_FEW * sl_meter.cores ? SL_SHAPE_NARROW : SL_SHAPE_WIDE;
}

/* The next phase starts with the same site. The caller holds the lock. */
static void end_phase(int team)
{
    SlPhaseCounts *phase = current();
    int64_t even_share = phase->work / (team < sl_meter.cores ? team : sl_meter.cores);
    phase->team = team;
    phase->time = even_share > phase->longest_chain ? even_share : phase->longest_chain;
    phase->shape = shape_of(phase);
    phase_start += phase->time;
    if (sl_meter.phase + 1 == SL_MOST_PHASES)
        sl_meter_cut_short();
    sl_meter.phase++;
    current()->site = phase->site;
}

void sl_meter_enter(void)
{
    if (!sl_meter_thread) {
        int index = __atomic_fetch_add(&sl_meter.thread_count, 1, __ATOMIC_RELAXED);
        if (index >= SL_MOST_THREADS)
            sl_meter_cut_short();
        sl_meter_thread = &sl_meter.threads[index];
    }
    sl_meter_set_clock(sl_meter_thread, phase_start);
}

void sl_meter_leave(void)
{
    pthread_mutex_lock(&lock);
    hand_in(sl_meter_thread);
    pthread_mutex_unlock(&lock);
}

static void change_team(int old_team, bool has_team, uint32_t site)
{
    pthread_mutex_lock(&lock);
    hand_in(sl_meter_thread);
    end_phase(old_team);
    sl_meter.has_team = has_team;
    current()->site = site;
    pthread_mutex_unlock(&lock);
    sl_meter_enter();
}

void sl_meter_open_team(uint32_t site)
{
    change_team(1, true, site);
}

void sl_meter_close_team(int team)
{
    change_team(team, false, 0);
}

void sl_meter_reach_barrier(uint32_t site, int team)
{
    pthread_mutex_lock(&lock);
    hand_in(sl_meter_thread);
    if (++at_barrier == team) {
        uint32_t region = current()->site;
        at_barrier = 0;
        current()->site = site;
        end_phase(team);
        current()->site = region;
        sl_meter.sites[site].count++;
        sl_meter.sites[site].amount += (uint64_t)team;
    }
    pthread_mutex_unlock(&lock);
}

void sl_meter_end(void)
{
    /* Threads that are never joined are still a team. */
    sl_meter_close_team(sl_meter.has_team ? sl_meter.thread_count : 1);
}
