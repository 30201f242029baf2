/* Describes each collective for agreement.c, in its blocking and its non-blocking form. */
#include "requests.h"

#define LIST(...) __VA_ARGS__

/* Defines both forms. Each has its buffer for what arrives in `in`. */
#define WATCH_COLLECTIVE(blocking, immediate, parameters, arguments, ...)                          \
    int blocking(LIST parameters)                                                                  \
    {                                                                                              \
        sl_mpi_enter_collective(SL_MPI_THIS_CALL, (SlCollective){.comm = comm, __VA_ARGS__});      \
        return sl_mpi_leave(P##blocking(LIST arguments));                                          \
    }                                                                                              \
    int immediate(LIST parameters, MPI_Request *request)                                           \
    {                                                                                              \
        SlOperation operation =                                                                    \
            begin(SL_MPI_THIS_CALL, (SlCollective){.comm = comm, __VA_ARGS__});                    \
        in = operation.copy ? operation.copy : in;                                                 \
        return sl_mpi_keep(&operation, P##immediate(LIST arguments, request), request);            \
    }

static SlOperation begin(SlMpiCall call, SlCollective collective)
{
    SlBuffer out, in;
    unsigned agreement = sl_mpi_start_collective(call, collective, &out, &in);
    SlOperation operation = sl_mpi_begin_with(out, in);
    operation.agreement = agreement;
    return operation;
}

static SlSide single(const void *address, int count, MPI_Datatype type)
{
    return (SlSide){.buffer = {address, count, type}};
}

static SlSide equal_parts(const void *address, int count, MPI_Datatype type)
{
    return (SlSide){.buffer = {address, count, type}, .is_shared_out = true};
}

static SlSide parts(const void *address, const int counts[], const int offsets[], MPI_Datatype type)
{
    return (SlSide){{address, 0, type}, true, counts, offsets};
}

int MPI_Barrier(MPI_Comm comm)
{
    sl_mpi_enter_collective(SL_MPI_THIS_CALL, (SlCollective){.comm = comm});
    return sl_mpi_leave(PMPI_Barrier(comm));
}

int MPI_Ibarrier(MPI_Comm comm, MPI_Request *request)
{
    SlOperation operation = begin(SL_MPI_THIS_CALL, (SlCollective){.comm = comm});
    return sl_mpi_keep(&operation, PMPI_Ibarrier(comm, request), request);
}

WATCH_COLLECTIVE(MPI_Bcast, MPI_Ibcast,
                 (void *in, int count, MPI_Datatype type, int root, MPI_Comm comm),
                 (in, count, type, root, comm), .flow = SL_FROM_ROOT, .root = root,
                 .out = single(in, count, type), .in = single(in, count, type))

#define REDUCTION_PARAMETERS const void *out, void *in, int count, MPI_Datatype type, MPI_Op op
#define REDUCTION .reduces = true, .op = op, .in = single(in, count, type)

WATCH_COLLECTIVE(MPI_Reduce, MPI_Ireduce, (REDUCTION_PARAMETERS, int root, MPI_Comm comm),
                 (out, in, count, type, op, root, comm), REDUCTION, .flow = SL_TO_ROOT,
                 .root = root, .out = single(out, count, type))

#define WATCH_REDUCTION(blocking, immediate)                                                       \
    WATCH_COLLECTIVE(blocking, immediate, (REDUCTION_PARAMETERS, MPI_Comm comm),                   \
                     (out, in, count, type, op, comm), REDUCTION, .flow = SL_TO_ALL,               \
                     .out = single(out, count, type))

WATCH_REDUCTION(MPI_Allreduce, MPI_Iallreduce)
WATCH_REDUCTION(MPI_Scan, MPI_Iscan)
WATCH_REDUCTION(MPI_Exscan, MPI_Iexscan)

#define OUT_PARAMETERS const void *out, int out_count, MPI_Datatype out_type
#define OUT_ARGUMENTS out, out_count, out_type
#define OUT_PARTS_PARAMETERS                                                                       \
    const void *out, const int out_counts[], const int out_offsets[], MPI_Datatype out_type
#define OUT_PARTS out, out_counts, out_offsets, out_type
#define IN_PARAMETERS void *in, int in_count, MPI_Datatype in_type
#define IN_ARGUMENTS in, in_count, in_type
#define IN_PARTS_PARAMETERS                                                                        \
    void *in, const int in_counts[], const int in_offsets[], MPI_Datatype in_type
#define IN_PARTS in, in_counts, in_offsets, in_type

WATCH_COLLECTIVE(MPI_Gather, MPI_Igather, (OUT_PARAMETERS, IN_PARAMETERS, int root, MPI_Comm comm),
                 (OUT_ARGUMENTS, IN_ARGUMENTS, root, comm), .flow = SL_TO_ROOT, .root = root,
                 .out = single(OUT_ARGUMENTS), .in = equal_parts(IN_ARGUMENTS))

WATCH_COLLECTIVE(MPI_Gatherv, MPI_Igatherv,
                 (OUT_PARAMETERS, IN_PARTS_PARAMETERS, int root, MPI_Comm comm),
                 (OUT_ARGUMENTS, IN_PARTS, root, comm), .flow = SL_TO_ROOT, .root = root,
                 .has_counts = true, .out = single(OUT_ARGUMENTS), .in = parts(IN_PARTS))

WATCH_COLLECTIVE(MPI_Scatter, MPI_Iscatter,
                 (OUT_PARAMETERS, IN_PARAMETERS, int root, MPI_Comm comm),
                 (OUT_ARGUMENTS, IN_ARGUMENTS, root, comm), .flow = SL_FROM_ROOT, .root = root,
                 .out = equal_parts(OUT_ARGUMENTS), .in = single(IN_ARGUMENTS))

WATCH_COLLECTIVE(MPI_Scatterv, MPI_Iscatterv,
                 (OUT_PARTS_PARAMETERS, IN_PARAMETERS, int root, MPI_Comm comm),
                 (OUT_PARTS, IN_ARGUMENTS, root, comm), .flow = SL_FROM_ROOT, .root = root,
                 .has_counts = true, .out = parts(OUT_PARTS), .in = single(IN_ARGUMENTS))

WATCH_COLLECTIVE(MPI_Allgather, MPI_Iallgather, (OUT_PARAMETERS, IN_PARAMETERS, MPI_Comm comm),
                 (OUT_ARGUMENTS, IN_ARGUMENTS, comm), .flow = SL_TO_ALL,
                 .out = single(OUT_ARGUMENTS), .in = equal_parts(IN_ARGUMENTS))

WATCH_COLLECTIVE(MPI_Allgatherv, MPI_Iallgatherv,
                 (OUT_PARAMETERS, IN_PARTS_PARAMETERS, MPI_Comm comm),
                 (OUT_ARGUMENTS, IN_PARTS, comm), .flow = SL_TO_ALL, .has_counts = true,
                 .out = single(OUT_ARGUMENTS), .in = parts(IN_PARTS))

WATCH_COLLECTIVE(MPI_Alltoall, MPI_Ialltoall, (OUT_PARAMETERS, IN_PARAMETERS, MPI_Comm comm),
                 (OUT_ARGUMENTS, IN_ARGUMENTS, comm), .flow = SL_TO_ALL,
                 .out = equal_parts(OUT_ARGUMENTS), .in = equal_parts(IN_ARGUMENTS))

WATCH_COLLECTIVE(MPI_Alltoallv, MPI_Ialltoallv,
                 (OUT_PARTS_PARAMETERS, IN_PARTS_PARAMETERS, MPI_Comm comm),
                 (OUT_PARTS, IN_PARTS, comm), .flow = SL_TO_ALL, .has_counts = true,
                 .out = parts(OUT_PARTS), .in = parts(IN_PARTS))

/* Its parts have no offsets, so only its operation is compared. */
int MPI_Reduce_scatter(const void *out, void *in, const int counts[], MPI_Datatype type, MPI_Op op,
                       MPI_Comm comm)
{
    sl_mpi_enter_collective(SL_MPI_THIS_CALL,
                            (SlCollective){.comm = comm, .reduces = true, .op = op});
    return sl_mpi_leave(PMPI_Reduce_scatter(out, in, counts, type, op, comm));
}

int MPI_Reduce_scatter_block(REDUCTION_PARAMETERS, MPI_Comm comm)
{
    sl_mpi_enter_collective(SL_MPI_THIS_CALL, (SlCollective){.comm = comm,
                                                             REDUCTION,
                                                             .flow = SL_TO_ALL,
                                                             .out = equal_parts(out, count, type)});
    return sl_mpi_leave(PMPI_Reduce_scatter_block(out, in, count, type, op, comm));
}

/* Making a communicator is a collective too. */
#define WATCH_NEW_COMMUNICATOR(name, parameters, arguments)                                        \
    int name(MPI_Comm comm, LIST parameters)                                                       \
    {                                                                                              \
        sl_mpi_enter_collective(SL_MPI_THIS_CALL, (SlCollective){.comm = comm});                   \
        int result = SL_MPI_WAITING(P##name(comm, LIST arguments));                                \
        if (result != MPI_SUCCESS)                                                                 \
            return sl_mpi_leave(result);                                                           \
        sl_mpi_count_communicator(*made);                                                          \
        sl_mpi_name_communicator(*made);                                                           \
        return sl_mpi_leave(result);                                                               \
    }

WATCH_NEW_COMMUNICATOR(MPI_Comm_dup, (MPI_Comm * made), (made))
WATCH_NEW_COMMUNICATOR(MPI_Comm_create, (MPI_Group group, MPI_Comm *made), (group, made))
WATCH_NEW_COMMUNICATOR(MPI_Comm_split, (int colour, int key, MPI_Comm *made), (colour, key, made))
WATCH_NEW_COMMUNICATOR(MPI_Comm_split_type, (int kind, int key, MPI_Info info, MPI_Comm *made),
                       (kind, key, info, made))
WATCH_NEW_COMMUNICATOR(MPI_Cart_create,
                       (int count, const int sides[], const int periods[], int reorder,
                        MPI_Comm *made),
                       (count, sides, periods, reorder, made))
WATCH_NEW_COMMUNICATOR(MPI_Cart_sub, (const int kept[], MPI_Comm *made), (kept, made))
