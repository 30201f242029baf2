/*
 * Compares each message with the receive that took it. Each rank keeps a log of both, and at the
 * end sends every entry about a send to its receiver. Messages with one communicator, source and
 * tag do not overtake each other, so the k-th such send belongs to the k-th such receive.
 */
#pragma once

#include "buffers.h"

#define SL_NOT_LOGGED (-1)

/* One side of a message, as the program gave it. */
typedef struct {
    SlBuffer buffer;
    SlDirection direction;
    int peer, tag;
    MPI_Comm comm;
} SlMessage;

/* Checks the peer and the buffer, and logs the message. Returns its entry, or SL_NOT_LOGGED. */
int sl_mpi_post(SlMessage message);

/* Tells which message a receive took. It may have named any source or any tag. */
void sl_mpi_arrived(int entry, const MPI_Status *status);

/* Nothing that follows can be matched, because a message goes unseen. */
void sl_mpi_stop_log(void);

/* Gives a new communicator a name that its ranks agree on. They all call this. */
void sl_mpi_name_communicator(MPI_Comm comm);

/* Refuses a mismatch or a message that nobody received, and empties the log. */
void sl_mpi_match_messages(MPI_Comm everyone);

/* wildcards.c */
extern bool sl_mpi_has_probed;

/* The source to give MPI for a receive. */
int sl_mpi_chosen_source(SlMessage message);
