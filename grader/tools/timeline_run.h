#pragma once

#include "tools/timeline.h"

/* Builds the submission with its model's watches for a timeline, and records one call. */
Timeline *timeline_run(const Context *context, const Task *task, const char *path, GError **error);
