#include "record.h"

#include "checkers/timeline.h"

/* NULL once the timeline is full. */
static SlEvent *call_under_way;

void sl_mpi_record_entry(void)
{
    if (sl_timeline)
        call_under_way =
            sl_timeline_switch(SL_IN_MPI, sl_mpi_call.name, (const void *)sl_mpi_call.site);
}

void sl_mpi_record_exit(void)
{
    if (sl_timeline)
        sl_timeline_resume_work();
}

static uint64_t bytes_in(int64_t count, MPI_Datatype type)
{
    int size = 0;
    if (count > 0 && type != MPI_DATATYPE_NULL)
        PMPI_Type_size(type, &size);
    return size > 0 ? (uint64_t)count * (uint64_t)size : 0;
}

static void count_bytes(uint64_t bytes)
{
    sl_timeline->message_bytes += bytes;
    if (call_under_way)
        call_under_way->bytes += bytes;
}

static int rank_in_world(int rank, MPI_Comm comm)
{
    if (rank == MPI_ANY_SOURCE)
        return SL_ANYBODY;
    if (comm == MPI_COMM_WORLD)
        return rank;
    if (!sl_mpi_is_ordinary(comm) || rank < 0 || rank >= sl_mpi_size_of(comm))
        return SL_NOBODY;
    MPI_Group group, world;
    int translated = SL_NOBODY;
    PMPI_Comm_group(comm, &group);
    PMPI_Comm_group(MPI_COMM_WORLD, &world);
    PMPI_Group_translate_ranks(group, 1, &rank, world, &translated);
    PMPI_Group_free(&group);
    PMPI_Group_free(&world);
    return translated;
}

static void mark(SlEventKind kind, int peer)
{
    sl_timeline_add((SlEvent){.kind = kind, .peer = peer}, NULL);
}

/* A receive's count is only the size of its buffer, so a message counts where it is sent. */
void sl_mpi_record_posted(SlMessage message)
{
    if (!sl_timeline || message.peer == MPI_PROC_NULL)
        return;
    sl_timeline->messages++;
    if (message.direction == SL_SENDING) {
        count_bytes(bytes_in(message.buffer.count, message.buffer.type));
        mark(SL_SENT_TO, rank_in_world(message.peer, message.comm));
    }
}

int sl_mpi_recorded_source(SlMessage message)
{
    return sl_timeline && message.direction == SL_RECEIVING && message.peer != MPI_PROC_NULL
               ? rank_in_world(message.peer, message.comm)
               : SL_NOBODY;
}

void sl_mpi_record_arrival(int source)
{
    if (source != SL_NOBODY)
        mark(SL_RECEIVED_FROM, source);
}

static uint64_t bytes_of_side(const SlSide *side, int ranks)
{
    if (side->buffer.address == MPI_IN_PLACE)
        return 0;
    int64_t count = side->buffer.count * (side->is_shared_out ? ranks : 1);
    for (int rank = 0; side->counts && rank < ranks; rank++)
        count += side->counts[rank];
    return bytes_in(count, side->buffer.type);
}

/* One side of a rooted call means something only at the root, where it is the larger. */
static const SlSide *side_that_counts(const SlCollective *collective, bool is_root)
{
    if (collective->flow == SL_FROM_ROOT)
        return is_root ? &collective->out : &collective->in;
    return collective->flow == SL_TO_ROOT && !is_root ? &collective->out : &collective->in;
}

void sl_mpi_record_collective(const SlCollective *collective, bool is_blocking)
{
    if (!sl_timeline || !sl_mpi_is_ordinary(collective->comm))
        return;
    int ranks = sl_mpi_size_of(collective->comm);
    bool is_root = sl_mpi_rank_in(collective->comm) == collective->root;
    sl_timeline->collectives++;
    count_bytes(bytes_of_side(side_that_counts(collective, is_root), ranks));
    if (!is_blocking || ranks != sl_mpi_size_of(MPI_COMM_WORLD))
        return;
    if (collective->flow == SL_FROM_ROOT)
        mark(SL_JOINED, rank_in_world(collective->root, collective->comm));
    else
        mark(SL_JOINED, collective->flow == SL_TO_ROOT && !is_root ? SL_NOBODY : SL_EVERYBODY);
}
