/* Follows the emulated device's copies and regions, by way of the linker (--wrap), for its model.
 */
#include "checkers/device_model.h"
#include "offload/device.h"

extern __typeof__(sl_note_copy) __real_sl_note_copy;
extern __typeof__(sl_note_launch) __real_sl_note_launch;

void sl_timeline_model_begin(void)
{
    sl_model_begin();
}

/* Queue 0 is the host's own, and it waits for all that it puts there. */
static void queue(SlEventKind kind, uint64_t size)
{
    sl_model_wait(off_progress[0].seen, QUEUES, 0);
    Progress before = off_progress[off_queue];
    before.seen[off_queue] = off_now;
    sl_model_queue((SlDeviceWork){kind, off_queue, off_now, off_queue, size, off_directive, NULL},
                   before.seen, QUEUES);
    if (!off_queue)
        sl_model_wait(before.seen, QUEUES, off_directive);
}

void __wrap_sl_note_copy(size_t bytes_to_device, size_t bytes_to_host)
{
    __real_sl_note_copy(bytes_to_device, bytes_to_host);
    queue(bytes_to_device ? SL_COPY_TO_DEVICE : SL_COPY_TO_HOST, bytes_to_device + bytes_to_host);
}

/* The emulator runs a few gangs in place of many, so each region counts the same. */
void __wrap_sl_note_launch(uint64_t blocks, uint64_t threads)
{
    __real_sl_note_launch(blocks, threads);
    queue(SL_KERNEL_RUNS, 1);
}

void sl_timeline_model_end(void)
{
    sl_model_wait(off_progress[0].seen, QUEUES, 0);
}
