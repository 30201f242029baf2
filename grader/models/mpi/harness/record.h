/* Puts each MPI call on the timeline, with what it moves and whom it waits for. None of these does
 * anything unless a timeline is being recorded. */
#pragma once

#include "agreement.h"
#include "matching.h"

/* Around each call, whose name is in `sl_mpi_call`. The rest come between these two. */
void sl_mpi_record_entry(void);
void sl_mpi_record_exit(void);

void sl_mpi_record_posted(SlMessage message);

/* A receive is completed later than it starts, and its communicator may be freed in between. So the
 * first of these looks up the rank that the second needs. */
int sl_mpi_recorded_source(SlMessage message);
void sl_mpi_record_arrival(int source);

void sl_mpi_record_collective(const SlCollective *collective, bool is_blocking);
