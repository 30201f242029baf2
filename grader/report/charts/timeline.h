#pragma once

#include "tools/timeline.h"

char *timeline_svg(const Timeline *timeline, const char *exercise);

/* "MPI_Recv at line 7: 3.1 ms in 40 calls" */
char *total_text(const Total *total);

/* The part of the whole time in which a lane did not wait, from 0 to 1. */
double lane_busy_share(const Timeline *timeline, const Lane *lane);

/* Whether any lane has some of it. */
gboolean timeline_has(const Timeline *timeline, Activity activity);
