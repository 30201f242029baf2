/*
 * Between two fences, a place in a window that one operation writes may not be used by another, or
 * by the window's owner. The ranks tell each other their accesses at the closing fence.
 *
 * The owner's writes show in a copy of the window. Its reads show only in an experiment, which
 * repeats the call with other bytes in each place where the call before saw a put arrive.
 */
#include "windows.h"

#include <stdlib.h>
#include <string.h>

#define MOST_REMEMBERED_PUTS 4096
#define MOST_COMPARED_ACCESSES 2048

typedef struct {
    unsigned epoch;
    int64_t offset, bytes;
} Put;

static Put puts_seen[MOST_REMEMBERED_PUTS];
static int put_count;

const char *sl_mpi_access_name(SlAccessKind kind)
{
    return kind == SL_PUT ? "MPI_Put" : kind == SL_GET ? "MPI_Get" : "MPI_Accumulate";
}

static unsigned next_epoch(void)
{
    static unsigned call, epochs;
    if (call != sl_calls_made) {
        call = sl_calls_made;
        epochs = 0;
        put_count = sl_options.awaited_fill ? put_count : 0;
    }
    return ++epochs;
}

void sl_mpi_open_epoch(SlFenced *fenced)
{
    fenced->number = next_epoch();
    if (!sl_mpi_watched_bytes((SlBuffer){fenced->memory, (int64_t)fenced->bytes, MPI_BYTE}))
        return;
    for (const Put *put = puts_seen; sl_options.awaited_fill && put < puts_seen + put_count; put++)
        if (put->epoch == fenced->number && (size_t)(put->offset + put->bytes) <= fenced->bytes)
            memset(fenced->memory + put->offset, sl_options.awaited_fill, put->bytes);
    fenced->at_opening = memcpy(sl_mpi_allocate(fenced->bytes, 1), fenced->memory, fenced->bytes);
}

/* Returns the accesses of all ranks, and sets `held_all` where it holds for them all. */
static SlAccess *gather(MPI_Comm comm, const SlAccess *own, int *count, bool *held_all)
{
    int ranks = sl_mpi_size_of(comm);
    int told = *held_all ? *count : -1 - *count;
    int *bytes = sl_mpi_allocate(ranks, 2 * sizeof(int)), *at = bytes + ranks;
    MPI_Request request;
    PMPI_Iallgather(&told, 1, MPI_INT, bytes, 1, MPI_INT, comm, &request);
    sl_mpi_wait_politely(&request);
    *count = 0;
    for (int rank = 0; rank < ranks; rank++) {
        int accesses = bytes[rank] < 0 ? -1 - bytes[rank] : bytes[rank];
        *held_all &= bytes[rank] >= 0;
        at[rank] = *count * (int)sizeof *own;
        bytes[rank] = accesses * (int)sizeof *own;
        *count += accesses;
    }
    SlAccess *all = sl_mpi_allocate(*count, sizeof *all);
    PMPI_Iallgatherv(own, bytes[sl_mpi_rank_in(comm)], MPI_BYTE, all, bytes, at, MPI_BYTE, comm,
                     &request);
    sl_mpi_wait_politely(&request);
    free(bytes);
    return all;
}

void sl_mpi_check_pair(const SlAccess *one, const SlAccess *other, const char *separator)
{
    bool overlap =
        one->offset < other->offset + other->bytes && other->offset < one->offset + one->bytes;
    if (!overlap || (one->kind == other->kind && one->kind != SL_PUT))
        return;
    sl_advise("Give each operation its own place in the window, or put an %s between "
              "them. To combine values from several ranks in one place, use MPI_Accumulate.",
              separator);
    sl_refuse(CAUSE_BUFFER_IN_USE, other->site, one->site,
              "%s at @2 on rank %d and %s at @1 on rank %d use the same place in the window of "
              "rank %d, with no %s between them. MPI may carry them out in either order.",
              sl_mpi_access_name(one->kind), one->origin, sl_mpi_access_name(other->kind),
              other->origin, one->target, separator);
}

static void check_owner(const SlFenced *fenced, const SlAccess *access)
{
    if (memcmp(fenced->memory + access->offset, fenced->at_opening + access->offset,
               access->bytes) == 0)
        return;
    sl_advise("Write to the window before the fence that opens the epoch, or after the one that "
              "closes it. A barrier does not order one-sided operations.");
    sl_refuse(CAUSE_BUFFER_IN_USE, access->site, 0,
              "rank %d writes to its window between two fences, in a place that %s at @1 on rank "
              "%d uses between the same two.",
              access->target, sl_mpi_access_name(access->kind), access->origin);
}

void sl_mpi_close_epoch(SlFenced *fenced, const SlAccess *accesses, int count, bool held_all)
{
    SlAccess *all = gather(fenced->comm, accesses, &count, &held_all);
    int rank = sl_mpi_rank_in(fenced->comm), own = 0;
    for (int i = 0; i < count && own < MOST_COMPARED_ACCESSES; i++)
        if (all[i].target == rank && all[i].is_plain)
            all[own++] = all[i];
    for (const SlAccess *access = all; access < all + own; access++) {
        for (const SlAccess *earlier = all; earlier < access; earlier++)
            sl_mpi_check_pair(earlier, access, "MPI_Win_fence");
        if (held_all && fenced->at_opening)
            check_owner(fenced, access);
        if (access->kind == SL_PUT && !sl_options.awaited_fill && put_count < MOST_REMEMBERED_PUTS)
            puts_seen[put_count++] = (Put){fenced->number, access->offset, access->bytes};
    }
    free(all);
    free(fenced->at_opening);
    fenced->at_opening = NULL;
    /* No access may land before its target has looked. */
    MPI_Request request;
    PMPI_Ibarrier(fenced->comm, &request);
    sl_mpi_wait_politely(&request);
}
