/*
 * A survey of a call that offloads its work: launches, copies, allocations and builds are counted
 * by site. Kernels and large copies are left out, so the timed case takes little time.
 */
#pragma once

#include "device_calls_file.h"
#include "watch.h"

static inline bool sl_surveys(void)
{
    return sl_options.count_accesses;
}

/* Smaller data may steer the program, and costs little to copy. */
static inline bool sl_survey_skips(size_t bytes)
{
    return sl_surveys() && bytes > 1 << 20;
}

/* Counts a call. Returns its site's columns if it is the first there, and otherwise NULL. */
uint64_t *sl_survey_count(SlCallKind kind, uintptr_t site, size_t bytes);

/* Cuts the survey short if it has taken too long. */
void sl_survey_check_time(void);

/* Writes the counts and ends the program, whose data is worthless by then. */
void sl_survey_end(void);
