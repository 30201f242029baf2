/*
 * Each samples/EXERCISE/NAME.c or .cu has a model-labelled header that says what to expect:
 *
 *     // expect: VERDICT[|VERDICT...]
 *     // cause: CAUSE[|CAUSE...]
 *     // needs: gpu|detector
 *
 * SAMPLES=REGEX keeps to the samples whose EXERCISE/NAME matches. SAMPLES_FROM=/FOLDER takes
 * others.
 */
#pragma once

#include "tests/support.h"

/* Criterion copies a parameter to the test's process, so it can hold no pointer. */
typedef struct {
    char name[128];
    char path[4096];
    char expect[128];
    char cause[128];
    char needs[128];
} Sample;

/* Of Sample. `exercises` is a glob. */
GArray *read_samples(const char *exercises);
GArray *read_samples_in(const char *folder, const char *exercises);

void keep_one_of_each_kind(GArray *samples, char *(*kind_of)(const Sample *));

/* Leaves a `correct` for `passed` or `slow` to the caller, who must skip or fail. */
void expect_label(const Sample *sample, const json_t *record);

/* Grades them as one class in the new folder `folder`, with the emulator allowed. Returns their
 * records, in the same order. `option` may be NULL. */
json_t *grade_samples(const GArray *samples, const char *folder, const char *option);
