#pragma once

#include "judge/trial/hooks.h"

void opencl_count_costs(Trial *trial, const Call *timed, Costs *costs);
void opencl_read_survey(const Trial *trial, const char *counts, Costs *costs);
