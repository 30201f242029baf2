/* Puts each thread's work and waiting on the timeline. The linker sends the calls through here
 * (--wrap), in the build for a timeline only. */
#include "checkers/timeline.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

#define MOST_LANES 1024

typedef struct {
    void *(*function)(void *);
    void *argument;
    int lane;
} Start;

/* A thread that was joined gives its lane to the next, so that threads that run one after another
 * do not each get a row. */
static pthread_t owners[MOST_LANES];
static bool is_taken[MOST_LANES];

SlThreadState *sl_timeline_thread(void)
{
    static __thread SlThreadState state;
    return &state;
}

static int take_lane(void)
{
    int lane = 1;
    while (lane < MOST_LANES && __atomic_test_and_set(&is_taken[lane], __ATOMIC_ACQ_REL))
        lane++;
    return lane;
}

static void end_lane(void *unused)
{
    (void)unused;
    sl_timeline_switch(SL_NO_EVENT, NULL, NULL);
}

static void *run_thread(void *data)
{
    Start start = *(Start *)data;
    free(data);
    void *result = NULL;
    sl_timeline_thread()->lane = start.lane;
    sl_timeline_resume_work();
    pthread_cleanup_push(end_lane, NULL);
    result = start.function(start.argument);
    pthread_cleanup_pop(true);
    return result;
}

extern __typeof__(pthread_create) __real_pthread_create;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*function)(void *), void *argument)
{
    Start *start = malloc(sizeof *start);
    if (!start)
        return EAGAIN;
    int lane = take_lane();
    *start = (Start){function, argument, lane};
    int error = __real_pthread_create(thread, attributes, run_thread, start);
    if (error)
        free(start);
    else if (lane < MOST_LANES)
        owners[lane] = *thread;
    return error;
}

#define LIST(...) __VA_ARGS__
#define WAIT_IN(function, arguments)                                                               \
    extern __typeof__(function) __real_##function;                                                 \
    sl_timeline_switch(SL_WAITING, #function, __builtin_return_address(0));                        \
    int result = __real_##function(LIST arguments);                                                \
    sl_timeline_resume_work()

int __wrap_pthread_join(pthread_t thread, void **value)
{
    int lane = 1;
    while (lane < MOST_LANES && !(is_taken[lane] && pthread_equal(owners[lane], thread)))
        lane++;
    WAIT_IN(pthread_join, (thread, value));
    if (lane < MOST_LANES)
        __atomic_clear(&is_taken[lane], __ATOMIC_RELEASE);
    return result;
}

int __wrap_pthread_mutex_lock(pthread_mutex_t *mutex)
{
    int at_once = pthread_mutex_trylock(mutex);
    if (at_once != EBUSY)
        return at_once;
    WAIT_IN(pthread_mutex_lock, (mutex));
    return result;
}

int __wrap_pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex)
{
    WAIT_IN(pthread_cond_wait, (condition, mutex));
    return result;
}

int __wrap_pthread_barrier_wait(pthread_barrier_t *barrier)
{
    WAIT_IN(pthread_barrier_wait, (barrier));
    return result;
}

int __wrap_sem_wait(sem_t *semaphore)
{
    WAIT_IN(sem_wait, (semaphore));
    return result;
}
