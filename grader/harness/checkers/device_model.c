#include "device_model.h"

#include "watch.h"

#include <math.h>
#include <string.h>

/* docs/timeline.md states these. */
#define QUEUEING_SECONDS 3e-6
#define STARTING_SECONDS 2e-6
#define BUS_BYTES_A_SECOND 25e9
#define MEMORY_BYTES_A_SECOND 1e12

typedef struct Queued {
    const struct Queued *previous; /* in its queue */
    uint32_t stamp;
    double end;
} Queued;

static Queued queued[SL_MOST_EVENTS];
static int queued_count;
static const Queued *latest[SL_MODEL_QUEUES];
static double engine_is_free[SL_EVENT_KINDS];
static double host_time;

/* Each kernel gets its threads' share of the time for all. The call before tells how many threads
 * there are in all. */
static double threads, threads_of_last_call;

static double read_host_time(void)
{
    return host_time;
}

void sl_model_begin(void)
{
    sl_timeline->is_modelled = true;
    sl_timeline_clock = read_host_time;
    host_time = 0;
    queued_count = 0;
    memset(latest, 0, sizeof latest);
    memset(engine_is_free, 0, sizeof engine_is_free);
    threads_of_last_call = threads;
    threads = 0;
}

static double time_when(const uint32_t *ended, int queues)
{
    double time = host_time;
    for (int queue = 0; queue < queues && queue < SL_MODEL_QUEUES; queue++) {
        const Queued *work = latest[queue];
        while (work && work->stamp > ended[queue] && work->end > time)
            work = work->previous;
        time = work ? fmax(time, work->end) : time;
    }
    return time;
}

static double duration_of(SlDeviceWork work)
{
    static double largest_copy;
    double size = (double)work.size;
    if (work.kind != SL_KERNEL_RUNS)
        largest_copy = fmax(largest_copy, size);
    if (work.kind == SL_COPY_WITHIN)
        return size / MEMORY_BYTES_A_SECOND;
    if (work.kind != SL_KERNEL_RUNS)
        return size / BUS_BYTES_A_SECOND;
    /* No problem states a whole program's work, so a kernel reads and writes one large array. */
    if (sl_is_program)
        return 2 * fmax(largest_copy, size * sizeof(double)) / MEMORY_BYTES_A_SECOND;
    threads += fmax(size, 1);
    return sl_options.kernel_seconds * fmax(size, 1) / fmax(threads_of_last_call, threads);
}

void sl_model_queue(SlDeviceWork work, const uint32_t *ended, int queues)
{
    if (!sl_timeline)
        return;
    double duration = STARTING_SECONDS + duration_of(work);
    host_time += QUEUEING_SECONDS;
    double start = fmax(time_when(ended, queues), engine_is_free[work.kind]);
    double end = engine_is_free[work.kind] = start + duration;
    SlEvent event = {start,
                     end,
                     work.site,
                     work.kind == SL_KERNEL_RUNS ? 0 : work.size,
                     .kind = work.kind,
                     .lane = work.lane};
    if (!sl_timeline_add(event, work.name) || work.queue >= SL_MODEL_QUEUES)
        return;
    queued[queued_count] = (Queued){latest[work.queue], work.stamp, end};
    latest[work.queue] = &queued[queued_count++];
}

void sl_model_wait(const uint32_t *ended, int queues, uintptr_t site)
{
    double until = sl_timeline ? time_when(ended, queues) : 0;
    if (until <= host_time)
        return;
    sl_timeline_switch(SL_WAITING, "wait for the GPU", (const void *)site);
    host_time = until;
    sl_timeline_resume_work();
}
