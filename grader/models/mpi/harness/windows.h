/*
 * One-sided communication. A put, a get or an accumulate must lie in an epoch, and is held back
 * until the call that completes it, which is as late as MPI may carry it out.
 */
#pragma once

#include "buffers.h"

typedef enum { SL_PUT, SL_GET, SL_ACCUMULATE } SlAccessKind;

/* What an operation does to its target. It can be sent to another rank. */
typedef struct {
    int32_t kind;
    int32_t origin, target;
    int32_t is_plain; /* it uses all of these bytes of the window */
    int64_t offset, bytes;
    uint64_t site;
} SlAccess;

/* fences.c: the conflicts within the epoch between two fences. */
typedef struct {
    MPI_Comm comm; /* the watch's own */
    char *memory;  /* this rank's part of the window */
    size_t bytes;
    char *at_opening; /* a copy of it, or NULL */
    unsigned number;  /* of the epoch, among all those of this call */
} SlFenced;

/* Follows the fence that opens an epoch. */
void sl_mpi_open_epoch(SlFenced *fenced);

/* All ranks call this before they carry out the accesses that they have held back. Unless
 * `held_all`, this rank has already changed a window in some other way. */
void sl_mpi_close_epoch(SlFenced *fenced, const SlAccess *accesses, int count, bool held_all);

/* Refuses two accesses of one target that conflict. `separator` is the call that they lack. */
void sl_mpi_check_pair(const SlAccess *one, const SlAccess *other, const char *separator);

const char *sl_mpi_access_name(SlAccessKind kind);

/* watch_windows.c */
void sl_mpi_refuse_open_epochs(void);
