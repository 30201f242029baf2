/* What the ranks of one call did: their work, and their traffic. */
#pragma once

#include "judge/calls/recording.h"

/* Of the rank that has the most. A send and a receive each count as a message. */
typedef struct {
    int rank;
    double messages, collectives, bytes;
    double seconds_for_calls, seconds_for_bytes; /* by a model of MPI within one node */
    SlEvent costliest; /* a call at the site that takes the most of that time; or zeros */
    double calls_there, bytes_there;
} Traffic;

typedef struct {
    int ranks;
    gboolean is_complete; /* the call returned on every rank */

    /* CPU time outside MPI. */
    double mean_work, least_work, most_work;
    int idlest_rank, busiest_rank;
    double critical_path; /* the same along the longest chain of ranks that wait for each other */
    SlEvent longest_wait, wait_before_work; /* see Replay */
    SlEvent after_most_work; /* the call that ends the longest stretch of work; or zeros */

    gboolean has_work_on_demand; /* so the scheduler decides which rank gets it */
    Traffic traffic;
} RankCounts;

/* `recordings` has a Recording for each rank. */
RankCounts rank_counts_of(const GPtrArray *recordings);

double seconds_for_calls(double messages, double collectives, int ranks);
double traffic_seconds(const Traffic *traffic);
