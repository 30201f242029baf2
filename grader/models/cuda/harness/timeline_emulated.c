/* Follows the emulator's work and waits, by way of the linker (--wrap), for the device's model. */
#include "checkers/device_model.h"
#include "emulator/emulator.h"

extern __typeof__(emu_work_begin) __real_emu_work_begin;
extern __typeof__(emu_work_wait) __real_emu_work_wait;
extern __typeof__(emu_work_wait_for_all) __real_emu_work_wait_for_all;
extern __typeof__(emu_host_wait_for) __real_emu_host_wait_for;
extern __typeof__(sl_note_copy) __real_sl_note_copy;
extern __typeof__(sl_note_launch) __real_sl_note_launch;

/* The emulator counts a copy or a launch just before it begins the work. */
static SlDeviceWork next = {.kind = SL_COPY_WITHIN};

static int lanes[STREAM_SLOTS], lane_count;

void sl_timeline_model_begin(void)
{
    sl_model_begin();
    for (int slot = 0; slot < STREAM_SLOTS; slot++)
        lanes[slot] = 0;
    lane_count = 0;
    next = (SlDeviceWork){.kind = SL_COPY_WITHIN};
}

void __wrap_sl_note_copy(size_t bytes_to_device, size_t bytes_to_host)
{
    __real_sl_note_copy(bytes_to_device, bytes_to_host);
    next.size = bytes_to_device + bytes_to_host;
    next.kind = bytes_to_device ? SL_COPY_TO_DEVICE
                : bytes_to_host ? SL_COPY_TO_HOST
                                : SL_COPY_WITHIN;
}

void __wrap_sl_note_launch(uint64_t blocks, uint64_t threads)
{
    __real_sl_note_launch(blocks, threads);
    next.size = threads;
}

static int lane_of(int slot)
{
    if (slot != DEFAULT_SLOT && !lanes[slot])
        lanes[slot] = ++lane_count;
    return lanes[slot];
}

void __wrap_emu_work_begin(cudaStream_t stream, WorkKind kind, uintptr_t site)
{
    Progress before = emu_stream_progress(stream);
    __real_emu_work_begin(stream, kind, site);
    SlDeviceWork work = next;
    next = (SlDeviceWork){.kind = SL_COPY_WITHIN};
    if (kind == WORK_KERNEL)
        work.kind = SL_KERNEL_RUNS;
    else if (kind == WORK_FILL)
        work.name = "fill";
    else if (kind != WORK_COPY)
        return;
    work.queue = emu_work->queue.slot;
    work.lane = lane_of(work.queue);
    work.stamp = emu_work->number;
    work.site = site;
    sl_model_queue(work, before.ended, STREAM_SLOTS);
}

static void catch_up(void)
{
    Progress seen;
    for (int slot = 0; slot < STREAM_SLOTS; slot++)
        seen.ended[slot] = emu_work_ended_in(slot);
    sl_model_wait(seen.ended, STREAM_SLOTS, 0);
}

void __wrap_emu_work_wait(cudaStream_t stream)
{
    __real_emu_work_wait(stream);
    catch_up();
}

void __wrap_emu_work_wait_for_all(void)
{
    __real_emu_work_wait_for_all();
    catch_up();
}

void __wrap_emu_host_wait_for(const Progress *progress)
{
    __real_emu_host_wait_for(progress);
    catch_up();
}

/* A check of shapes ends here, as no kernel has run. A timeline needs no results, and goes on. */
void __wrap_emu_note_host_reads_results(void)
{
}
