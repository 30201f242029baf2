/*
 * Replays the ranks' timelines as if each rank had a core of its own and messages took no time.
 * Work lasts as long as its CPU time, and a call lasts until what it depends on has happened. So
 * the result does not depend on what else the machine was doing.
 */
#pragma once

#include "judge/calls/recording.h"

typedef struct {
    double seconds; /* of the critical path */
    /* A call at the site where the ranks wait longest in sum, and one at the site that holds up the
     * most work. Each is zeros where no rank waits. */
    SlEvent longest_wait, wait_before_work;
} Replay;

/* `recordings` has a Recording for each rank. */
Replay replay_ranks(const GPtrArray *recordings);
