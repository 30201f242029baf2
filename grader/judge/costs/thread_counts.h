/* What the meter counted in one call of a program with threads. */
#pragma once

#include "judge/costs/assembly.h"

/* The sum over all sites of one kind, and the line that has most of it. */
typedef struct {
    double count;
    double amount; /* see SlSite in harness/meter/meter.h */
    Location location;
} Tally;

/* All phases of one shape. All but the two sums are of the one that loses most time. */
typedef struct {
    double work, time;
    Location location;
    double longest_share; /* of its work, which one thread must do in sequence */
    int team, pieces;
    gboolean has_chunks, has_tasks;
} Phases;

/* Work and time are in instructions. What comes from samples is scaled to the whole call. */
typedef struct {
    double work;
    gboolean is_cut_short;
    gboolean has_unknown_threads; /* that nested regions or another library started */
    Phases phases[SL_SHAPES];
    Tally calls[SL_PROBE_KINDS]; /* and atomic instructions */

    Tally long_taskloop; /* the one with most work: its tasks in one run, and its work in all */
    Tally lone_loops;    /* the work before barriers that are outside any region */

    double loads, stores;
    Tally busiest_load;  /* the one instruction that loads most often */
    double waiting_work; /* in loops that poll */
    Tally arithmetic;    /* floating-point instructions, and the numbers that they take */
    Tally slow_work;
    Tally strided; /* accesses, and the bytes that are used of each line that they fetch */
    Tally shared;  /* stores to a line that other threads write too, and the most such threads */
} ThreadCounts;

/* Reads the meter's report, which is untrusted. FALSE where it is incomplete. */
gboolean thread_counts_read(ThreadCounts *counts, const char *report, const Probes *probes);
