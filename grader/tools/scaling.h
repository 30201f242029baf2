/* Times a submission on one worker, then two, up to the machine's cores. */
#pragma once

#include "judge/trial/trial.h"

/* docs/tools.md lists the object's fields. It has no `points` where the submission is not right. */
json_t *scaling_measure(const Context *context, const Task *task, const char *path, GError **error);

/* Such an object with nothing measured yet. `record` may be NULL. */
json_t *scaling_result(const char *name, json_t *record);

/* The `points` and `amdahl` of such an object. `seconds[i]` is the time on i + 1 workers. */
json_t *scaling_of(const double *seconds, int count);
