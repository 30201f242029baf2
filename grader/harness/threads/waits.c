/*
 * Every wait of the submission's threads happens here, so the number that can still run is known
 * exactly, and a deadlock is found without a clock. The delays that vary the timing are here too.
 * A delay is always allowed, so it cannot make a right program fail.
 */
#include "threads.h"

#include <time.h>
#include <unistd.h>

#define DELAYS_A_CALL 6
#define POLL_MICROSECONDS 50
/* The gap between naps grows by this part, so a call of any length has a few dozen. */
#define NAP_GAP_GROWTH 3

static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int running = 1;
static int giving_way;

static void refuse_deadlock(void)
{
    const Wait *clearest = NULL;
    for (int i = 0; i < STRANDS; i++) {
        const Wait *wait = sl_strands[i].wait;
        if (wait && sl_strands[i].deadline)
            return;
        if (wait && (!clearest || wait->rank > clearest->rank))
            clearest = wait;
    }
    if (!clearest)
        return;
    /* Barriers that do not pair up cause races, whereas a race may cause any other wait. */
    if (clearest->rank != WAIT_AT_BARRIER)
        sl_races_conclude();
    sl_advise("%s", clearest->advice);
    sl_refuse(CAUSE_DEADLOCK, clearest->site, clearest->other_site, "%s", clearest->text);
}

void sl_threads_started(int count)
{
    running += count;
}

void sl_thread_ended(void)
{
    if (--running == 0)
        refuse_deadlock();
}

static void wait_until(const struct timespec *deadline)
{
    while (sl_self->wait && pthread_cond_timedwait(&changed, &sl_monitor, deadline) == 0)
        continue;
    sl_self->has_timed_out = sl_self->wait != NULL;
    running += sl_self->has_timed_out;
    sl_self->wait = NULL;
    sl_self->deadline = NULL;
}

void sl_block(const Wait *wait)
{
    static uint64_t tickets;
    Strand *self = sl_self;
    self->wait = wait;
    self->wait_ticket = ++tickets;
    sl_thread_ended();
    if (self->deadline)
        wait_until(self->deadline);
    while (self->wait)
        pthread_cond_wait(&changed, &sl_monitor);
}

static Strand *longest_waiting(const void *object)
{
    Strand *first = NULL;
    for (Strand *strand = sl_strands; strand < sl_strands + sl_strands_used; strand++)
        if (strand->wait && strand->wait->object == object &&
            (!first || strand->wait_ticket < first->wait_ticket))
            first = strand;
    return first;
}

int sl_wake(const void *object, int most)
{
    int woken = 0;
    for (Strand *strand; woken < most && (strand = longest_waiting(object)); woken++)
        strand->wait = NULL;
    running += woken;
    if (woken)
        pthread_cond_broadcast(&changed);
    return woken;
}

bool sl_barrier_wait(Barrier *barrier, const Wait *wait)
{
    sl_publish(&barrier->gathered);
    barrier->is_mixed |= barrier->arrived > 0 && barrier->site != wait->site;
    barrier->site = wait->site;
    bool is_last = ++barrier->arrived == barrier->size;
    if (is_last) {
        if (!barrier->is_mixed)
            sl_races_conclude();
        barrier->arrived = 0;
        barrier->passed = barrier->gathered;
        sl_wake(wait->object, STRANDS);
    } else {
        sl_block(wait);
    }
    sl_clock_join(&sl_self->clock, &barrier->passed);
    if (!sl_race_is_pending)
        sl_self->logged = 0;
    return is_last;
}

static long now_in_milliseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

bool sl_let_others_run(const int *word, int value, int milliseconds)
{
    long deadline = now_in_milliseconds() + milliseconds;
    bool is_over = false;
    sl_monitor_enter();
    giving_way++;
    sl_self->gives_way = true;
    for (;;) {
        is_over = running == giving_way || (word && *word != value);
        if (is_over || now_in_milliseconds() > deadline)
            break;
        sl_monitor_leave();
        usleep(POLL_MICROSECONDS);
        sl_monitor_enter();
    }
    giving_way--;
    sl_self->gives_way = false;
    sl_monitor_leave();
    return is_over;
}

void sl_let_run(const Strand *other, int milliseconds)
{
    long deadline = now_in_milliseconds() + milliseconds;
    while (!other->wait && !other->gives_way && now_in_milliseconds() <= deadline)
        usleep(POLL_MICROSECONDS);
}

static _Thread_local struct {
    unsigned call;
    int delays[DELAY_KINDS];
    uint64_t steps, next_nap;
} pace;

static void follow_call(void)
{
    if (pace.call != sl_calls_made)
        pace = (__typeof__(pace)){.call = sl_calls_made};
}

bool sl_may_delay(Delay kind)
{
    follow_call();
    return pace.delays[kind] < DELAYS_A_CALL && ++pace.delays[kind];
}

void sl_jostle(void)
{
    follow_call();
    if (pace.steps++ < pace.next_nap)
        return;
    pace.next_nap += 1 + pace.next_nap / NAP_GAP_GROWTH;
    usleep(1);
}
