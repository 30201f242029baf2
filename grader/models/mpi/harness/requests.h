/*
 * Non-blocking operations. What one receives reaches its buffer only when it is completed, and its
 * buffers must stay as they are until then.
 */
#pragma once

#include "agreement.h"
#include "matching.h"

typedef struct {
    SlMpiCall call;
    char name[64];
    MPI_Request request;
    bool is_active, is_persistent, is_handed_back, is_cancelled;
    bool was_tested;    /* since its start */
    int awaited;        /* during a wait, its place among the requests, counted from 1 */
    const void *waiter; /* differs for each thread */

    SlMessage message; /* unless it is a collective */
    bool is_message;
    int entry;          /* in the log of messages */
    int source;         /* for the timeline */
    unsigned agreement; /* of a collective, or 0 */

    SlLoan *loans[2];
    void *in;     /* the program's buffer for what arrives */
    char *copy;   /* MPI receives into this instead; NULL where the buffer is not watched */
    size_t bytes; /* of both */
} SlOperation;

/* Each describes the current call. The buffers of the last may be empty. */
SlOperation sl_mpi_begin(SlMessage message);
SlOperation sl_mpi_prepare(SlMessage persistent);
SlOperation sl_mpi_begin_with(SlBuffer out, SlBuffer in);

/* Keeps the operation until its request is completed, and leaves the call. Returns `result`. */
int sl_mpi_keep(SlOperation *operation, int result, const MPI_Request *request);

/* For MPI_ERR_IN_STATUS: the error that the current wait has met. */
int sl_mpi_error_in_statuses(void);

void sl_mpi_refuse_open_requests(void);
