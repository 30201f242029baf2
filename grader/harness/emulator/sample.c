/*
 * Keeps large work affordable. Every access is held to its array's bounds, but races, missing waits
 * and unset values may be looked for only in a sample of the blocks.
 *
 * The judge says which cases of an exercise are large. Nobody can say that of a whole program, so
 * it has budgets: a launch is followed in full until it has used up its own, or the program's.
 */
#include "counts.h"

#define ACCESSES_OF_A_SAMPLED_BLOCK 20000

#define ACCESSES_OF_A_PROGRAM 40000000
#define ACCESSES_OF_A_LAUNCH 8000000
#define ACCESSES_OF_A_NEW_KERNEL 1000000
#define ACCESSES_OF_A_PROGRAMS_BLOCK 200000
#define LAUNCHES_OF_A_NEW_KERNEL 2

#define KERNEL_SLOTS 1021
#define LARGE_REGION_BYTES (1 << 20)

bool emu_checks_races = true;

static long program_budget = ACCESSES_OF_A_PROGRAM;
static long launch_budget, block_budget;
static bool takes_sample, has_skipped;

bool emu_is_sampling(void)
{
    return sl_options.samples_blocks || has_skipped;
}

void emu_sample_begin_launch(const EmuLaunch *launch)
{
    static uint64_t launches[KERNEL_SLOTS];
    uint64_t count = ++launches[(uintptr_t)launch->run % KERNEL_SLOTS];
    has_skipped = false;
    /* A time loop soon repeats itself. */
    takes_sample = !emu_is_whole_program || program_budget > 0 || !(count & (count - 1));
    if (!emu_is_whole_program) {
        launch_budget = sl_options.samples_blocks ? 0 : INT64_MAX;
        return;
    }
    if (launch->is_library) {
        launch_budget = 0;
        return;
    }
    launch_budget = program_budget < ACCESSES_OF_A_LAUNCH ? program_budget : ACCESSES_OF_A_LAUNCH;
    if (count <= LAUNCHES_OF_A_NEW_KERNEL && launch_budget < ACCESSES_OF_A_NEW_KERNEL)
        launch_budget = ACCESSES_OF_A_NEW_KERNEL;
}

static void skip(void)
{
    static unsigned long sampled_launches;
    bool is_news = emu_is_whole_program && !has_skipped && !emu_launching->is_library;
    if (is_news)
        snprintf(sl_status->not_checked, sizeof sl_status->not_checked,
                 "races in every block: in %lu large or repeated launch%s, races, waits and unset "
                 "values were checked on a sample of the blocks. A smaller run is checked in full",
                 sampled_launches + 1, sampled_launches ? "es" : "");
    sampled_launches += is_news;
    has_skipped = true;
    emu_checks_races = false;
}

/* Neighbours, as they are the likeliest to race: at the start, in the middle and at the end. */
static bool is_in_sample(uint64_t block, uint64_t blocks, uint64_t grid_width)
{
    return block < 2 || block == grid_width || block - blocks / 2 < 2 || block + 2 >= blocks;
}

bool emu_sample_begin_block(uint64_t block, uint64_t blocks)
{
    bool is_chosen = takes_sample && is_in_sample(block, blocks, emu_launching->grid.x);
    block_budget = !is_chosen             ? 0
                   : emu_is_whole_program ? ACCESSES_OF_A_PROGRAMS_BLOCK
                                          : ACCESSES_OF_A_SAMPLED_BLOCK;
    if (sl_options.count_accesses || (launch_budget <= 0 && !is_chosen)) {
        skip();
        return false;
    }
    emu_windows_close();
    return emu_checks_races = true;
}

void emu_sample_charge(long accesses)
{
    program_budget -= emu_launching->is_library ? 0 : accesses;
    launch_budget -= accesses;
    block_budget -= accesses;
}

void emu_sample_count_access(void)
{
    if (!emu_checks_races)
        return;
    emu_sample_charge(1);
    if (launch_budget >= 0 || block_budget >= 0)
        return;
    emu_races_settle();
    skip();
}

void emu_sample_end(void)
{
    emu_windows_close();
    emu_checks_races = true;
    /* What finds races is many times as large as its array, and no later launch needs it. */
    Region *region;
    for (size_t i = 0; has_skipped && takes_sample && (region = emu_region_numbered(i)); i++)
        if (emu_is_whole_program && region->size > LARGE_REGION_BYTES)
            emu_races_forget(region);
}
