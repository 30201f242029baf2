/* Strands, their vector clocks, and the ways in which one strand comes to be ordered after another.
 */
#include "threads.h"

#include <link.h>
#include <stdlib.h>

/* Keys that share a channel give more order than there is, which can only hide a race. */
#define CHANNELS 4093

Strand sl_strands[STRANDS];
int sl_strands_used;
_Thread_local Strand *sl_self;
pthread_mutex_t sl_monitor = PTHREAD_MUTEX_INITIALIZER;

static uint32_t latest_time;
static Clock *channels[CHANNELS];
/* Not on the heap, where an index of the submission could run into them. */
static LoggedAccess logs[STRANDS][LOGGED_ACCESSES];

void sl_monitor_enter(void)
{
    pthread_mutex_lock(&sl_monitor);
}

void sl_monitor_leave(void)
{
    pthread_mutex_unlock(&sl_monitor);
}

static uint32_t later_of(uint32_t one, uint32_t other)
{
    return one > other ? one : other;
}

void sl_clock_join_loosely(Clock *into, const Clock *other)
{
    for (int i = 0, count = sl_strands_used; i < count; i++)
        into->of[i].time = later_of(into->of[i].time, other->of[i].time);
}

void sl_clock_join(Clock *into, const Clock *other)
{
    for (int i = 0, count = sl_strands_used; i < count; i++) {
        into->of[i].time = later_of(into->of[i].time, other->of[i].time);
        into->of[i].firm = later_of(into->of[i].firm, other->of[i].firm);
    }
}

/* All strands draw from one counter, so times also tell the order within a thread. */
void sl_tick(void)
{
    Strand *self = sl_self;
    self->time = __atomic_add_fetch(&latest_time, 1, __ATOMIC_RELAXED);
    self->clock.of[self->id].time = self->clock.of[self->id].firm = self->time;
}

void sl_publish(Clock *into)
{
    sl_clock_join(into, &sl_self->clock);
    sl_tick();
}

/* A strand seems to follow the one that had its place, so prefer a place where that is true. */
static Strand *free_place(const Clock *start)
{
    static unsigned last_reused;
    for (int i = 0; i < sl_strands_used; i++)
        if (!sl_strands[i].is_live && sl_strands[i].time <= start->of[i].firm)
            return &sl_strands[i];
    if (sl_strands_used < STRANDS)
        return &sl_strands[sl_strands_used++];
    for (int tried = 0; tried < STRANDS; tried++)
        if (!sl_strands[++last_reused % STRANDS].is_live)
            return &sl_strands[last_reused % STRANDS];
    return NULL;
}

/* The first object is the program. */
static int find_thread_locals(struct dl_phdr_info *object, size_t size, void *found)
{
    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++)
        if (object->dlpi_phdr[i].p_type == PT_TLS)
            *(Block *)found =
                (Block){(uintptr_t)object->dlpi_tls_data, object->dlpi_phdr[i].p_memsz};
    return 1;
}

Strand *sl_strand_begin(const Clock *start)
{
    static uint16_t threads_seen;
    static _Thread_local uint16_t thread;
    static _Thread_local Block thread_locals;
    if (!thread)
        dl_iterate_phdr(find_thread_locals, &thread_locals);
    /* The C library gives a new thread the stack of one that has ended. */
    if (!thread && threads_seen) {
        Block stack = sl_own_stack();
        sl_forget((void *)stack.start, stack.bytes);
    }
    sl_monitor_enter();
    if (!thread)
        thread = ++threads_seen ?: ++threads_seen;
    Strand *strand = free_place(start);
    if (!strand)
        sl_abort(SL_FAULT_MACHINE, "the thread checker follows at most %d threads", STRANDS);
    *strand = (Strand){.is_live = true,
                       .id = (uint8_t)(strand - sl_strands),
                       .thread = thread,
                       .thread_locals = thread_locals,
                       .clock = *start,
                       .log = logs[strand - sl_strands]};
    sl_self = strand;
    sl_tick();
    strand->start_time = strand->time;
    sl_monitor_leave();
    return strand;
}

void sl_strand_end(Strand *resumed)
{
    __atomic_store_n(&sl_self->is_live, false, __ATOMIC_RELEASE);
    sl_self = resumed;
}

static Clock **channel_of(const volatile void *key)
{
    return &channels[(uintptr_t)key % CHANNELS];
}

static void send(const volatile void *key, const Clock *clock)
{
    sl_monitor_enter();
    Clock **channel = channel_of(key);
    if (!*channel && !(*channel = calloc(1, sizeof **channel)))
        sl_abort(SL_FAULT_MACHINE, "out of memory for the thread checker");
    sl_clock_join(*channel, clock);
    sl_monitor_leave();
}

static void receive(const volatile void *key, Clock *into)
{
    if (!__atomic_load_n(channel_of(key), __ATOMIC_ACQUIRE))
        return;
    sl_monitor_enter();
    sl_clock_join(into, *channel_of(key));
    sl_monitor_leave();
}

void sl_release(const volatile void *key)
{
    send(key, &sl_self->clock);
    sl_tick();
}

void sl_acquire(const volatile void *key)
{
    receive(key, &sl_self->clock);
}

void sl_release_fenced(const volatile void *key)
{
    if (sl_self->fenced.of[sl_self->id].time)
        send(key, &sl_self->fenced);
}

void sl_acquire_at_fence(const volatile void *key)
{
    receive(key, &sl_self->unfenced);
}

void sl_release_fence(void)
{
    sl_publish(&sl_self->fenced);
}

void sl_acquire_fence(void)
{
    sl_clock_join(&sl_self->clock, &sl_self->unfenced);
}
