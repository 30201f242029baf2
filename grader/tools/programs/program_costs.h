/* Why a whole program is slow. It has no solution to compare with, so only the causes that show in
 * its own counts are found. */
#pragma once

#include "judge/trial/cost.h"
#include "tools/programs/subject.h"
#include "tools/timeline.h"

/* Each adds its costs, and returns NULL or the reason why it could not count. The first is for the
 * CPU, and needs any trial. The second needs one on the emulator. */
const char *program_meter_costs(const Subject *subject, const Trial *trial, Costs *costs);
const char *program_survey_costs(const Subject *subject, const Trial *trial, Team team,
                                 Costs *costs);

/* Copies of whole arrays that are made again and again. */
void timeline_copy_costs(const Timeline *timeline, const Sources *sources, Costs *costs);

/* The largest few, with their usual advice where they have none of their own. */
json_t *program_costs_to_json(Costs *costs, const Trial *trial);
