/* What the watches of windows and of their transfers share. */
#pragma once

#include "windows.h"

#include <limits.h>

#define EVERY_TARGET INT_MAX
#define LIST(...) __VA_ARGS__

typedef struct {
    int64_t bytes, unit;
} Extent;

typedef struct Transfer {
    struct Transfer *next;
    SlAccess access;
    SlBuffer origin;
    MPI_Aint displacement;
    int target_count;
    MPI_Datatype target_type;
    MPI_Op op;
    SlLoan *loan;
    bool is_held_back;
} Transfer;

typedef struct Window {
    struct Window *next;
    MPI_Win handle;
    int rank, ranks;
    Extent *extents; /* of each rank's part */
    SlFenced fenced;
    bool follows_fence; /* which may have opened an epoch */
    bool held_all;      /* since that fence */
    SlMpiCall opener;   /* of the latest epoch that is not a fence's */
    int open_epochs;
    bool reaches_all; /* in one of those */
    bool *is_locked;  /* for each rank */
    Transfer *transfers, **end, *latest;
    int pending;
} Window;

/* NULL where the window is not watched. */
Window *sl_mpi_window_of(MPI_Win handle);

/* Hands MPI what was held back for `target`. The call that follows completes it. */
void sl_mpi_release(Window *window, int target);
