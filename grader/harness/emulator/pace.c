/*
 * Gives up on work that is too large, or that takes too long although its blocks keep ending: a GPU
 * may well be a million times as fast.
 */
#include "counts.h"

#include <time.h>

#define MOST_LAUNCH_THREADS ((uint64_t)1 << 28)

/* No GPU has so much, so a program that asks for it gets the error. */
#define IMPOSSIBLE_BYTES ((size_t)256 << 30)

/* After so long, a launch's first blocks tell how long all will take. They may be the slowest. */
#define FORECAST_AFTER_SECONDS 3
#define FORECAST_MARGIN 3

#define LAUNCHES_OF_A_LOOP 10
#define MEBIBYTE ((double)(1 << 20))

static double call_start, call_cpu_start, launch_start, launch_cpu_start, next_forecast;

static double read_clock(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void emu_pace_begin_call(void)
{
    call_start = read_clock(CLOCK_MONOTONIC_COARSE);
    call_cpu_start = read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

/* `size` is the one to lower. */
static void advise_lowering(const char *size)
{
    sl_status->finding = (SlFinding){0};
    snprintf(sl_status->finding.advice, sizeof sl_status->finding.advice,
             "Lower %s, or run the program on a GPU.", size);
}

void emu_pace_check_allocation(size_t bytes)
{
    if (!emu_is_whole_program || bytes <= DEVICE_BYTES - emu_allocated_bytes ||
        bytes >= IMPOSSIBLE_BYTES)
        return;
    advise_lowering("the size of the arrays");
    sl_abort(SL_FAULT_UNSUPPORTED,
             "the memory for the %.0f MiB that the program allocates through CUDA: its limit is "
             "%.0f MiB",
             (double)(bytes + emu_allocated_bytes) / MEBIBYTE, (double)DEVICE_BYTES / MEBIBYTE);
}

void emu_pace_check_launch(uint64_t threads)
{
    if (!emu_is_whole_program || threads <= MOST_LAUNCH_THREADS)
        return;
    advise_lowering("the size that sets the grid of this launch");
    sl_abort(SL_FAULT_UNSUPPORTED, "the speed for a launch of %lu threads: its limit is %lu",
             (unsigned long)threads, (unsigned long)MOST_LAUNCH_THREADS);
}

void emu_pace_begin_blocks(void)
{
    if (!emu_is_whole_program)
        return;
    launch_start = read_clock(CLOCK_MONOTONIC_COARSE);
    launch_cpu_start = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    next_forecast = FORECAST_AFTER_SECONDS;
}

void emu_pace_forecast(uint64_t blocks_done, uint64_t blocks)
{
    if (!emu_is_whole_program || sl_options.emulator_seconds <= 0 ||
        read_clock(CLOCK_MONOTONIC_COARSE) - launch_start < next_forecast)
        return;
    double used = read_clock(CLOCK_PROCESS_CPUTIME_ID) - launch_cpu_start;
    double needed = used * (double)blocks / (double)blocks_done;
    next_forecast++;
    if (used < FORECAST_AFTER_SECONDS || needed <= FORECAST_MARGIN * sl_options.emulator_seconds)
        return;
    advise_lowering("the size that sets the grid of this launch or the length of its loops");
    sl_abort(SL_FAULT_UNSUPPORTED,
             "the speed for a launch of %lu blocks, which would take about %.0f s",
             (unsigned long)blocks, needed);
}

static void give_up(double seconds)
{
    if (!emu_is_whole_program)
        sl_abort(SL_FAULT_UNSUPPORTED, SL_EMULATOR_TOO_SLOW);
    advise_lowering(sl_status->launches > LAUNCHES_OF_A_LOOP
                        ? "the number of steps or the size of the grid, raise --seconds"
                        : "the size that sets the grid of this launch, raise --seconds");
    sl_abort(SL_FAULT_UNSUPPORTED,
             "the speed for this run. After %.0f s it had found no fault, and was in launch %lu, "
             "of %lu threads",
             seconds, (unsigned long)sl_status->launches,
             (unsigned long)sl_status->last_launch_threads);
}

void emu_watch_time(void)
{
    double patience = sl_options.emulator_seconds;
    if (patience <= 0)
        return;
    double seconds = read_clock(CLOCK_MONOTONIC_COARSE) - call_start;
    if (seconds < patience)
        return;
    if (emu_is_whole_program)
        give_up(seconds);
    /* A host loop that launches without end is left to the judge's limit. */
    if (sl_status->launches <= sl_options.most_launches &&
        (seconds > SL_EMULATOR_BUSY_FACTOR * patience ||
         read_clock(CLOCK_PROCESS_CPUTIME_ID) - call_cpu_start > patience))
        give_up(seconds);
}

void emu_note_host_reads_results(void)
{
    if (emu_is_surveying())
        emu_counts_write();
    if (sl_options.shapes_only)
        sl_abort(SL_FAULT_UNSUPPORTED, "the results that the host reads");
}
