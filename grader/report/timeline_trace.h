#pragma once

#include "tools/timeline.h"

/* In Chrome's Trace Event format, which Perfetto opens. */
char *timeline_trace(const Timeline *timeline, const char *exercise);
