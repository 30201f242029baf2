/* The start and the end of POSIX threads, and those that are still at work when the call returns.
 */
#include "threads.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#define HEAD_START_MILLISECONDS 10
#define MILLISECONDS_TO_FINISH 200
#define TURN_MILLISECONDS 50

typedef struct Thread {
    struct Thread *next;
    void *(*function)(void *);
    void *argument;
    pthread_t id;
    const Strand *creator, *strand;
    Site site, late_write;
    unsigned call, number;
    Block stack;
    Clock clock; /* at its start, and then at its end */
    bool has_ended;
} Thread;

static Thread *unjoined;
static unsigned threads_made;
/* Its destructor ends a thread's strand, after those of C++'s thread_local objects have run. */
static pthread_key_t ending;
static void (*destructors[PTHREAD_KEYS_MAX])(void *);

/* The library would call a destructor after the thread's strand has ended. */
int sl_diverted_pthread_key_create(pthread_key_t *key, void (*destructor)(void *))
{
    int failure = pthread_key_create(key, NULL);
    if (!failure)
        destructors[*key] = destructor;
    return failure;
}

static void destroy_specific_values(void)
{
    for (int round = 0; round < PTHREAD_DESTRUCTOR_ITERATIONS; round++) {
        for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; key++) {
            void *value = destructors[key] ? pthread_getspecific(key) : NULL;
            if (value && pthread_setspecific(key, NULL) == 0)
                destructors[key](value);
        }
    }
}

int sl_diverted_pthread_key_delete(pthread_key_t key)
{
    if (key < PTHREAD_KEYS_MAX)
        destructors[key] = NULL;
    return pthread_key_delete(key);
}

static void end_thread(void *data)
{
    Thread *thread = data;
    destroy_specific_values();
    thread->stack = sl_own_stack();
    sl_monitor_enter();
    thread->clock = sl_self->clock;
    thread->late_write = sl_self->late_write;
    thread->has_ended = true;
    sl_strand_end(NULL);
    sl_wake(thread, STRANDS);
    sl_thread_ended();
    sl_monitor_leave();
}

/* The creator is ahead in one call, and the new thread in the next. */
static bool creator_is_ahead(void)
{
    return sl_calls_made % 2;
}

/* Whether a thread that its creator made after `thread` has yet to wait or to end. */
static bool later_one_runs(const Thread *thread)
{
    bool runs = false;
    sl_monitor_enter();
    for (const Thread *other = unjoined; other; other = other->next)
        if (other->creator == thread->creator && other->number > thread->number &&
            !other->has_ended)
            runs |= !other->strand || !(other->strand->wait || other->strand->gives_way);
    sl_monitor_leave();
    return runs;
}

/* In every second such call, the threads that were made last run first. */
static void let_creator_go_ahead(const Thread *thread)
{
    bool is_reversed = sl_calls_made % 4 == 1;
    sl_let_run(thread->creator, is_reversed ? TURN_MILLISECONDS : HEAD_START_MILLISECONDS);
    for (int waited = 0; is_reversed && waited < TURN_MILLISECONDS && later_one_runs(thread);
         waited++)
        usleep(1000);
}

static void *run_thread(void *data)
{
    Thread *thread = data;
    sl_sites_begin(thread->site);
    sl_strand_begin(&thread->clock)->creator = thread->creator;
    thread->strand = sl_self;
    if (creator_is_ahead())
        let_creator_go_ahead(thread);
    pthread_setspecific(ending, thread);
    return thread->function(thread->argument);
}

int sl_diverted_pthread_create(pthread_t *id, const pthread_attr_t *attributes,
                               void *(*function)(void *), void *argument)
{
    Thread *thread = malloc(sizeof *thread);
    if (!thread)
        return EAGAIN;
    *thread = (Thread){.function = function,
                       .argument = argument,
                       .creator = sl_self,
                       .site = CALLER,
                       .call = sl_calls_made};
    sl_publish(&thread->clock);
    sl_monitor_enter();
    if (threads_made == 0)
        pthread_key_create(&ending, end_thread);
    thread->number = ++threads_made;
    if (pthread_create(id, attributes, run_thread, thread) != 0)
        sl_abort(SL_FAULT_MACHINE, "the thread checker cannot start a thread");
    thread->id = *id;
    thread->next = unjoined;
    unjoined = thread;
    sl_threads_started(1);
    sl_monitor_leave();
    if (!creator_is_ahead() && sl_may_delay(DELAY_START))
        sl_let_others_run(NULL, 0, HEAD_START_MILLISECONDS);
    return 0;
}

static Thread **link_to(pthread_t id)
{
    Thread **link = &unjoined;
    while (*link && !pthread_equal((*link)->id, id))
        link = &(*link)->next;
    return link;
}

int sl_diverted_pthread_join(pthread_t id, void **result)
{
    sl_monitor_enter();
    Thread **link = link_to(id);
    Thread *thread = *link;
    if (!thread) {
        sl_advise("Join each thread that was started, and only once. If you skip a "
                  "`pthread_create`, skip its `pthread_join` too.");
        sl_refuse(CAUSE_NONE, CALLER, 0,
                  "@1 joins a thread that was never started, or has been joined already.");
    }
    *link = thread->next;
    if (!thread->has_ended)
        sl_block(&(Wait){thread, CALLER, 0, WAIT_FOR_THREAD,
                         "Threads wait for each other's end in @1, so none of them ends.",
                         "Let the thread that started the others join them."});
    unsigned made = threads_made;
    sl_monitor_leave();
    int failure = pthread_join(id, result);
    /* A detached thread cannot be joined, so a real call would not have waited. */
    if (!failure)
        sl_clock_join(&sl_self->clock, &thread->clock);
    if (!failure && result && threads_made == made &&
        (uintptr_t)*result - thread->stack.start < thread->stack.bytes)
        sl_ended_stack = thread->stack;
    free(thread);
    return failure;
}

/* A sleep guarantees nothing, so code that relies on one must show its fault. */
int sl_diverted_usleep(useconds_t microseconds)
{
    return usleep(microseconds > 0);
}

unsigned sl_diverted_sleep(unsigned seconds)
{
    usleep(seconds > 0);
    return 0;
}

int sl_diverted_nanosleep(const struct timespec *length, struct timespec *left)
{
    (void)length, (void)left;
    return usleep(1);
}

static const Thread *find_unjoined(bool has_written_late)
{
    for (const Thread *thread = unjoined; thread; thread = thread->next)
        if (thread->call == sl_calls_made &&
            (has_written_late ? thread->late_write : !thread->has_ended))
            return thread;
    return NULL;
}

/* Threads may outlive a call, as those of a pool do. So this is only a doubt, which explains a
 * wrong answer. It is noted first, as threads that use the caller's old stack frame may crash. */
static void watch_stragglers(void)
{
    const Thread *straggler = find_unjoined(false);
    if (!straggler || sl_race_is_pending)
        return;
    sl_advise("Call `pthread_join` for every thread before you read its result, and before the "
              "function returns. A sleep guarantees nothing.");
    sl_doubt(CAUSE_MISSING_WAIT, straggler->site,
             "The function returns while a thread that @1 started is still at work.");
    sl_call_has_returned = true;
    sl_monitor_leave();
    bool are_at_rest = sl_let_others_run(NULL, 0, MILLISECONDS_TO_FINISH);
    sl_monitor_enter();
    sl_call_has_returned = false;
    if (are_at_rest && !find_unjoined(true) && !sl_race_is_pending)
        *sl_status->finding.text = '\0';
}

void __real_sl_runtime_wait(void);

void __wrap_sl_runtime_wait(void)
{
    __real_sl_runtime_wait();
    sl_monitor_enter();
    watch_stragglers();
    sl_races_conclude();
    sl_monitor_leave();
    if (sl_self)
        sl_self->logged = 0;
}
