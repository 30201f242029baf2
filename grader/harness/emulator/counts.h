/*
 * Counts what a kernel would cost a GPU, and writes SL_COUNTS_FILE. Its rows are:
 *
 *     SITE global|shared load|store|atomic TALLY     one access in the program
 *     SITE code step TALLY                           one basic block, in a survey only
 *     SITE launch KERNEL LAUNCHES BLOCKS BLOCKS_RUN THREADS RUN     before the rows of its kernel
 *     SITE host COUNT BYTES WHAT                     a library call, copy, fill or allocation
 *     end|cut                                        `cut` if a block was too long to finish
 *
 * SITE and KERNEL are addresses. TALLY and RUN are the numbers of those structs, in order.
 */
#pragma once

#include "emulator.h"

#include <stdio.h>

/* A request is one access, or one step, of one warp. */
typedef struct {
    double requests;
    double sectors, ideal_sectors; /* of 32 bytes: touched, and enough for the same bytes */
    double conflicts;              /* further passes through the banks of shared memory */
    double lanes;                  /* that took part */
    double cache_lines;            /* of 128 bytes */
    double fetched;                /* sectors that are stored, or are new to the block */
    double absent, early;          /* idle lanes: those that never came, and those that had left */
    double contended;              /* atomic updates that wait for each other */
} Tally;

/* Sums over the blocks that have run. */
typedef struct {
    double barriers;      /* that warps have met */
    double memory_waits;  /* of each block's slowest warp */
    double longest_steps; /* the same */
    double array_bytes;   /* the sizes of all arrays that were read, and of all that were written */
    double shared_bytes;  /* of the __shared__ variables that were used */
} Run;

/* counts.c */
extern uint64_t emu_counted_events;
void emu_count(const Region *region, const Access *access);
void emu_count_block(void);
/* At a barrier, and at the end of a block. */
void emu_count_requests(bool is_barrier);
bool emu_block_met_barrier(void);
/* Writes the sites, and starts again from zero. */
Run emu_counts_take(FILE *file);

/* requests.c: `addresses` are those of the lanes that took part, in any order. */
void emu_tally_global(Tally *tally, uintptr_t *addresses, int count, size_t size, bool is_load);
void emu_tally_shared(Tally *tally, uintptr_t *addresses, int count, size_t size);
void emu_cache_clear(void);

/* survey.c */
static inline bool emu_is_surveying(void)
{
    return sl_options.count_accesses && sl_options.shapes_only;
}

void emu_survey_launch(const EmuLaunch *launch, uintptr_t site);
void emu_survey_host(const char *what, uintptr_t site, size_t bytes);
void emu_survey_work(WorkKind kind, uintptr_t site);
void emu_survey_check_budget(void);
void emu_counts_write(void);

/* launch.c */
void emu_launch_begin(const EmuLaunch *launch);
void emu_launch_run_block(uint64_t block, uint64_t blocks);
void emu_launch_end(void);
