/*
 * What a CUDA program's loads and stores would cost, as the emulator counts them:
 *
 *     {"case": "rows=256, cols=128", "lines": [LINE...], TOTALS, "solution": {TOTALS} or null}
 *     LINE    {"line", "space": "global"|"shared", "access": "load"|"store"|"atomic",
 *              "requests", "sectors", "ideal_sectors", "conflicts"}
 *     TOTALS  "requests", "sectors", "ideal_sectors", "load_sectors" and "store_sectors" of global
 *             memory; "shared_requests" and "conflicts" of shared memory
 *
 * A request is one warp's access, and a sector 32 bytes. `line` is 0 where it is not known.
 */
#pragma once

#include "judge/trial/trial.h"

/* Builds `sources` for the emulator, whatever the machine has. Fails with ERROR_UNAVAILABLE where
 * the exercise is not CUDA, or the program does not build or run to its end there. */
json_t *counts_measure(const Context *context, const Task *task, const Sources *sources,
                       GError **error);

/* The same for a trial whose submission is built for the emulator. */
json_t *counts_of_emulated(const Trial *trial, GError **error);

/* A sentence on a line that is clearly uncoalesced beside the solution, or NULL. */
char *counts_poor_pattern(const json_t *counts, int *line);
