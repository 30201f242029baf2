/* Judges a submission, and gathers what says why it is as fast as it is. */
#pragma once

#include "tools/timeline.h"

/* docs/tools.md lists the object's fields. `sizes` is the case for the GPU's counters, as
 * "rows=256,cols=256"; NULL for the timed one. The object has only a summary of `timeline`, which
 * is left NULL where none was recorded. */
json_t *profile_file(const Context *context, const Task *task, const char *path, const char *sizes,
                     Timeline **timeline, GError **error);
