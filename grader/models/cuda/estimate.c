#include "models/cuda/estimate.h"

#include <math.h>

/* The figures are an H100's. Other cards differ in size much more than in proportions. */
#define CYCLES_A_SECOND 1.75e9
#define PEAK_FLOPS 5e13
#define MOST_RESIDENT_BLOCKS 32
#define REGISTERS 65536
#define SHARED_BYTES (228 << 10)
#define SECTOR_BYTES 32

/* What one multiprocessor does in a cycle. */
#define SLOTS_A_CYCLE 4
#define L2_SECTORS_A_CYCLE 0.75
#define MEMORY_BYTES_A_CYCLE 12

/* In slots, beside the arithmetic. nvcc unrolls many steps away. */
#define STEP_SLOTS 0.5
#define REQUEST_SLOTS 2
#define BARRIER_SLOTS 4

/* In cycles. */
#define PARTIAL_STORE_CYCLES 3
#define ATOMIC_CYCLES 1.75
#define BLOCK_INTERVAL 1 /* between the starts of two blocks on the whole GPU */
#define BLOCK_LATENCY 300
#define MEMORY_LATENCY 600
#define BARRIER_LATENCY 40
#define SLOT_LATENCY 2

Demand demand_of(const Kernel *kernel)
{
    Demand sum = {.kernel = *kernel};
    for (guint i = 0; i < kernel->sites->len; i++) {
        const Site *site = &g_array_index(kernel->sites, Site, i);
        if (site->kind == STEP) {
            sum.steps += site->requests;
            sum.step_lanes += site->lanes;
            sum.absent_lanes += site->absent;
            sum.early_lanes += site->early;
            sum.plain_slots += site->requests * site->mix.slots[OPERATION_PLAIN];
            sum.costly_slots += site->requests * mix_costly_slots(&site->mix);
            continue;
        }
        *(site->kind == SHARED_ACCESS ? &sum.shared_requests : &sum.global_requests) +=
            site->requests;
        sum.loads += site->kind == GLOBAL_LOAD ? site->requests : 0;
        sum.atomics += site->kind == GLOBAL_ATOMIC ? site->requests : 0;
        sum.loaded_values += site->is_load ? site->lanes : 0;
        sum.conflicts += site->conflicts;
        sum.contended += site->contended;
        sum.cache_lines += site->cache_lines;
        sum.fetched_sectors += site->fetched;
        /* Scattered atomics are slow for being atomic, and no order of threads would mend that. */
        if (site->kind != GLOBAL_ATOMIC) {
            sum.sectors += site->sectors;
            sum.ideal_sectors += site->ideal_sectors;
        }
        /* A sector at each end of a request may be partial by its alignment alone. */
        if (site->kind == GLOBAL_STORE)
            sum.partial_stores += fmax(0, site->sectors - site->ideal_sectors - site->requests);
    }
    return sum;
}

double resident_blocks(const Kernel *kernel)
{
    double threads = WARP * ceil(kernel->threads / WARP);
    double blocks = fmin(MOST_RESIDENT_BLOCKS, THREADS_OF_A_MULTIPROCESSOR / threads);
    blocks = fmin(blocks, SHARED_BYTES / fmax(1, kernel->shared_bytes));
    blocks = fmin(blocks, REGISTERS / fmax(1, kernel->registers * threads));
    return fmax(1, floor(blocks));
}

double resident_threads(const Kernel *kernel)
{
    return fmin(kernel->blocks, MULTIPROCESSORS * resident_blocks(kernel)) * kernel->threads;
}

double estimate_kernel(const Demand *demand)
{
    const Kernel *kernel = &demand->kernel;
    double all_blocks = kernel->launches * kernel->blocks;
    double busy = fmin(kernel->blocks, MULTIPROCESSORS);
    double slots = STEP_SLOTS * demand->steps + demand->plain_slots + demand->costly_slots +
                   REQUEST_SLOTS * (demand->global_requests + demand->shared_requests);
    double barriers = all_blocks * ceil(kernel->threads / WARP) * kernel->barriers;
    double memory_bytes =
        fmin(SECTOR_BYTES * demand->fetched_sectors, kernel->launches * kernel->array_bytes);

    double block_cycles = BLOCK_LATENCY + MEMORY_LATENCY * kernel->memory_waits +
                          BARRIER_LATENCY * kernel->barriers +
                          SLOT_LATENCY * kernel->longest_steps * slots / fmax(1, demand->steps);
    double waves = fmax(1, kernel->blocks / (MULTIPROCESSORS * resident_blocks(kernel)));
    const double cycles[] = {
        (slots + BARRIER_SLOTS * barriers) / SLOTS_A_CYCLE / busy,
        (demand->cache_lines + demand->shared_requests + demand->conflicts) / busy,
        (demand->fetched_sectors / L2_SECTORS_A_CYCLE +
         PARTIAL_STORE_CYCLES * demand->partial_stores) /
            busy,
        memory_bytes / MEMORY_BYTES_A_CYCLE / MULTIPROCESSORS,
        ATOMIC_CYCLES * demand->contended,
        BLOCK_INTERVAL * all_blocks,
        kernel->launches * waves * block_cycles,
    };
    double cubes = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(cycles); i++)
        cubes += pow(cycles[i], 3);
    return cbrt(cubes) / CYCLES_A_SECOND;
}

double estimate_host_call(const HostCall *call)
{
    static const struct {
        const char *what;
        double seconds;
    } times[] = {
        {"a device array", 40e-6},  {"a managed array", 100e-6},
        {"a pinned array", 500e-6}, {"a cuBLAS handle", 300e-6},
        {"a copy", 5e-6},
    };
    /* As within the GPU. What crosses the bus is a cost of its own. */
    double moving = 2 * call->bytes / MEMORY_BYTES_A_CYCLE / MULTIPROCESSORS / CYCLES_A_SECOND;
    for (gsize i = 0; i < G_N_ELEMENTS(times); i++)
        if (g_str_equal(call->what, times[i].what))
            return call->count * times[i].seconds + moving;
    return call->count * 3e-6;
}

double estimate_survey(const Survey *survey, double flops)
{
    double seconds = 0, library_calls = 0;
    for (guint i = 0; i < survey->host_calls->len; i++) {
        const HostCall *call = &g_array_index(survey->host_calls, HostCall, i);
        seconds += estimate_host_call(call);
        library_calls += g_str_equal(call->what, "a launch") ? call->count : 0;
    }
    for (guint i = 0; i < survey->kernels->len; i++) {
        Demand demand = demand_of(&g_array_index(survey->kernels, Kernel, i));
        seconds += estimate_kernel(&demand);
        library_calls -= demand.kernel.launches;
    }
    return seconds + (library_calls > 0 ? flops / PEAK_FLOPS : 0);
}
