/* Why right code in OpenACC, OpenMP offload or OpenCL is slow, from a survey of the timed case. */
#pragma once

#include "judge/trial/cost.h"
#include "judge/trial/trial.h"

/* A model's own words. A cure may be NULL where its survey cannot show that cost. */
typedef struct {
    const char *launch;     /* "region" */
    const char *unit;       /* of parallel work: "iteration" */
    const char *member;     /* of a gang, a team or a work-group */
    int least_group;        /* a smaller one wastes most of a warp under every compiler */
    gboolean may_add_lanes; /* compilers other than GCC may, where the program names none */

    const char *for_one_group, *for_few_groups, *for_idle_groups, *for_small_groups;
    const char *for_few_units, *for_strides, *for_atomics;
    const char *for_launches, *for_allocations, *for_builds;
    const char *for_copies_in_steps, *for_partial_results;
} DeviceTerms;

/* `surveyed` is the trial itself, or one of the same sources on an emulated device. Its costs
 * replace those of count_offload_costs(), which know no line. */
void count_device_costs(const Trial *trial, const Trial *surveyed, const DeviceTerms *terms,
                        Costs *costs);

/* For a whole program. Only its author can tell which launches and copies it needs, so those are
 * not counted. */
void read_device_survey(const Trial *trial, const char *counts, const DeviceTerms *terms,
                        Costs *costs);
