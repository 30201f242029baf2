/* Vector clocks: which work of each queue is certain to be finished before another's next work. */
#include "device.h"

uint32_t off_now;
int off_queue;
Progress off_progress[QUEUES];

uint32_t off_tick(void)
{
    off_races_settle();
    if (off_now == UINT32_MAX)
        sl_abort(SL_FAULT_UNSUPPORTED, "room to count so many iterations");
    return ++off_now;
}

void off_progress_add(Progress *progress, const Progress *more)
{
    for (int queue = 0; queue < QUEUES; queue++)
        if (more->seen[queue] > progress->seen[queue])
            progress->seen[queue] = more->seen[queue];
}

void off_work_begin(int queue)
{
    off_tick();
    off_progress_add(&off_progress[queue], &off_progress[0]);
    off_queue = queue;
}

void off_work_end(void)
{
    off_progress[off_queue].seen[off_queue] = off_tick();
    off_queue = 0;
    off_forget_names();
}

void off_wait_for_all(int waiter)
{
    for (int queue = 0; queue < QUEUES; queue++)
        off_progress_add(&off_progress[waiter], &off_progress[queue]);
}

bool off_was_awaited(uint32_t time, int queue)
{
    return queue == off_queue || time <= off_progress[off_queue].seen[queue];
}
