/*
 * A survey counts a call at the timed size, which would take hours to emulate. For each place that
 * launches a kernel, it runs a few blocks of the first launch, and only counts the other blocks and
 * launches. The results of the call mean nothing.
 */
#include "counts.h"

#include <stdlib.h>

#define MOST_KERNELS 16
#define MOST_HOST_CALLS 32
#define MOST_SAMPLED_BLOCKS 256

/* Of accesses and steps. A kernel's sample is large enough after the first, and the survey stops in
 * the middle of a block after the second. */
#define ENOUGH_EVENTS 1500000
#define MOST_EVENTS 40000000

#define GOLDEN_FRACTION 0.6180339887

typedef struct {
    uintptr_t site;
    const void *address;
    unsigned threads;
    double launches, blocks;
    double blocks_run; /* a block that ran only some of its warps counts in part */
    Run run;
    char *rows;
} Kernel;

typedef struct {
    uintptr_t site;
    const char *what;
    double count, bytes;
} HostCall;

static Kernel kernels[MOST_KERNELS], *running;
static size_t kernel_count;
static HostCall host_calls[MOST_HOST_CALLS];

static void (*run_kernel)(const void *closure);
static uint64_t enough_at;
static unsigned threads_to_run;
static bool is_cut_short;

/* Without barriers, a block's warps do not need each other, so a long one may stand for the rest.
 */
static void run_thread(const void *closure)
{
    unsigned id = emu_thread->id;
    if (id && id % WARP_LANES == 0 && id < threads_to_run && emu_counted_events > enough_at &&
        !emu_warps[0].live && !emu_block_met_barrier())
        threads_to_run = id;
    if (id < threads_to_run)
        run_kernel(closure);
    else
        emu_note_return();
}

static void finish_kernel(void)
{
    size_t length;
    FILE *rows = emu_must_have(open_memstream(&running->rows, &length));
    running->run = emu_counts_take(rows);
    fclose(rows);
    running = NULL;
}

static void sample_blocks(const EmuLaunch *launch, uint64_t blocks)
{
    EmuLaunch watched = *launch;
    watched.run = run_thread;
    run_kernel = launch->run;
    enough_at = emu_counted_events + ENOUGH_EVENTS;
    emu_launch_begin(&watched);
    /* Spread evenly, and not in step with the grid's rows. */
    double place = 0;
    for (uint64_t i = 0; i < blocks && i < MOST_SAMPLED_BLOCKS && emu_counted_events < enough_at;
         i++) {
        place += place < 1 - GOLDEN_FRACTION ? GOLDEN_FRACTION : GOLDEN_FRACTION - 1;
        threads_to_run = running->threads;
        emu_count_block();
        emu_launch_run_block((uint64_t)(place * (double)blocks), blocks);
        running->blocks_run += (double)threads_to_run / running->threads;
    }
    emu_launch_end();
    finish_kernel();
}

void emu_survey_launch(const EmuLaunch *launch, uintptr_t site)
{
    uint64_t blocks = (uint64_t)launch->grid.x * launch->grid.y * launch->grid.z;
    unsigned threads = launch->block.x * launch->block.y * launch->block.z;
    Kernel *kernel = kernels;
    while (kernel < kernels + kernel_count &&
           (kernel->site != site || kernel->address != launch->kernel))
        kernel++;
    if (kernel == kernels + MOST_KERNELS)
        return;
    if (kernel == kernels + kernel_count) {
        kernel_count++;
        *kernel = (Kernel){.site = site, .address = launch->kernel, .threads = threads};
        running = kernel;
    }
    kernel->launches++;
    kernel->blocks += (double)blocks;
    if (running)
        sample_blocks(launch, blocks);
}

void emu_survey_host(const char *what, uintptr_t site, size_t bytes)
{
    if (!emu_is_surveying() || sl_status->phase != SL_IN_CALL)
        return;
    for (HostCall *call = host_calls; call < host_calls + MOST_HOST_CALLS; call++) {
        if (!call->what || (call->site == site && call->what == what)) {
            *call = (HostCall){site, what, call->count + 1, call->bytes + (double)bytes};
            return;
        }
    }
}

void emu_survey_work(WorkKind kind, uintptr_t site)
{
    if (kind == WORK_FILL)
        emu_survey_host("a fill", site, 0);
    else if (kind == WORK_KERNEL)
        emu_survey_host("a launch", site, 0);
}

/* What has been counted so far is then a lower bound. */
void emu_survey_check_budget(void)
{
    if (emu_counted_events < enough_at + MOST_EVENTS)
        return;
    emu_count_requests(false);
    running->blocks_run++;
    finish_kernel();
    is_cut_short = true;
    emu_counts_write();
    sl_abort(SL_FAULT_UNSUPPORTED, SL_EMULATOR_TOO_SLOW);
}

static void write_kernel(FILE *file, const Kernel *kernel)
{
    const Run *run = &kernel->run;
    fprintf(file, "%lx launch %lx %.0f %.0f %g %u %.0f %.0f %.0f %.0f %.0f\n%s", kernel->site,
            (uintptr_t)kernel->address, kernel->launches, kernel->blocks, kernel->blocks_run,
            kernel->threads, run->barriers, run->memory_waits, run->longest_steps, run->array_bytes,
            run->shared_bytes, kernel->rows);
    free(kernel->rows);
}

void emu_counts_write(void)
{
    FILE *file = sl_evidence_create(SL_COUNTS_FILE);
    if (!file)
        sl_abort(SL_FAULT_MACHINE, "cannot write the emulator's counts");
    emu_counts_take(file);
    for (size_t i = 0; i < kernel_count; i++)
        write_kernel(file, &kernels[i]);
    kernel_count = 0;
    for (HostCall *call = host_calls; call < host_calls + MOST_HOST_CALLS && call->what; call++) {
        fprintf(file, "%lx host %.0f %.0f %s\n", call->site, call->count, call->bytes, call->what);
        *call = (HostCall){0};
    }
    fputs(is_cut_short ? "cut\n" : "end\n", file);
    if (fclose(file) != 0)
        sl_abort(SL_FAULT_MACHINE, "cannot write the emulator's counts");
}
