#pragma once

#include "judge/trial/hooks.h"

/* The `count_costs` hook. Beside a GPU too, the counts come from the emulated device. */
void directives_count_costs(Trial *trial, const Call *timed, Costs *costs);
void directives_read_survey(const Trial *trial, const char *counts, Costs *costs);
