/*
 * Keeps large work affordable. On a large case every access is still held to its array's bounds,
 * but races and missing waits are looked for only in a sample of each launch's blocks. And where a
 * call takes too long although its blocks keep ending, the emulator gives up: a GPU may well be a
 * million times as fast.
 */
#include "counts.h"

#include <string.h>
#include <time.h>

#define ACCESSES_OF_A_SAMPLED_BLOCK 20000

bool emu_checks_races = true;
Window emu_windows[WINDOW_COUNT];

static bool has_open_windows;
static long accesses_left;
static double call_start, call_cpu_start;

void emu_window_open(uintptr_t site, uintptr_t start, size_t size)
{
    if (emu_checks_races)
        return;
    *emu_window_of(site) = (Window){start, start + size};
    has_open_windows = true;
}

void emu_sample_end(void)
{
    if (has_open_windows)
        memset(emu_windows, 0, sizeof emu_windows);
    has_open_windows = false;
    emu_checks_races = true;
}

/* Neighbours, as they are the likeliest to race: at the start, in the middle and at the end. */
static bool is_in_sample(uint64_t block, uint64_t blocks, uint64_t grid_width)
{
    return block < 2 || block == grid_width || block - blocks / 2 < 2 || block + 2 >= blocks;
}

bool emu_sample_begin_block(uint64_t block, uint64_t blocks)
{
    accesses_left = ACCESSES_OF_A_SAMPLED_BLOCK;
    if (!sl_options.count_accesses &&
        (!sl_options.samples_blocks || is_in_sample(block, blocks, emu_launching->grid.x)))
        emu_sample_end();
    else
        emu_checks_races = false;
    return emu_checks_races;
}

void emu_sample_count_access(void)
{
    if (!sl_options.samples_blocks || accesses_left-- != 0)
        return;
    emu_races_settle();
    emu_checks_races = false;
}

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

void emu_watch_time(void)
{
    double patience = sl_options.emulator_seconds;
    double seconds = read_clock(CLOCK_MONOTONIC_COARSE) - call_start;
    /* A host loop that launches without end is left to the judge's limit. */
    if (patience <= 0 || seconds < patience || sl_status->launches > sl_options.most_launches)
        return;
    if (seconds > SL_EMULATOR_BUSY_FACTOR * patience ||
        read_clock(CLOCK_PROCESS_CPUTIME_ID) - call_cpu_start > patience)
        sl_abort(SL_FAULT_UNSUPPORTED, SL_EMULATOR_TOO_SLOW);
}

void emu_note_host_reads_results(void)
{
    if (emu_is_surveying())
        emu_counts_write();
    if (sl_options.shapes_only)
        sl_abort(SL_FAULT_UNSUPPORTED, "the results that the host reads");
}
