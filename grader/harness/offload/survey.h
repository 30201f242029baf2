/*
 * The emulated device's part of a survey. Each region runs only the first time that it is launched,
 * with one gang and one thread. Its shared loops count all their iterations, and run a few pairs.
 */
#pragma once

#include "checkers/device_calls.h"
#include "device.h"

void off_survey_region(void (*run)(void *arguments), void *arguments);

/* The running region has gangs or teams, or starts threads. `asked` is 0 for any number. */
void off_survey_groups(long asked);
void off_survey_threads(unsigned asked);

void off_survey_access(const Access *access);
