/*
 * The functions that take a program's time, and what Amdahl's law allows if they are ported.
 *
 * A sample is charged to the innermost function of the user's own, so a call of exp() or of MPI
 * counts for its caller. A function's time is that of the thread that spends most in it, as the
 * others work beside that one.
 */
#pragma once

#include "tools/programs/samples.h"

/* Sets `functions`, `amdahl`, `samples` and `computing_seconds` of a profile: see
 * docs/own-tools.md. `sources` is NULL for a command. No more than `most_workers` threads ran at
 * once. */
void hot_functions_add(json_t *profile, const Sampling *sampling, const Sources *sources,
                       int most_workers, int cores);
