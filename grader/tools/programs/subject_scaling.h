/* Times a program or a command on one worker, then two, up to the machine's cores. */
#pragma once

#include "tools/programs/subject.h"

/* The same object as scaling_measure() gives. Its `record` is null unless a run failed. */
json_t *subject_scaling(const Context *context, const Subject *subject, GError **error);
