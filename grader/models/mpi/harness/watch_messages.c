/* Messages between two ranks. Sends become synchronous, so that buffering hides no deadlock. */
#include "record.h"
#include "requests.h"

#define SEND_PARAMETERS                                                                            \
    const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm
#define SENT(buf, count, type, dest, tag)                                                          \
    ((SlMessage){{buf, count, type}, SL_SENDING, dest, tag, comm})
#define RECEIVED(buf, count, type, source, tag)                                                    \
    ((SlMessage){{buf, count, type}, SL_RECEIVING, source, tag, comm})

static SlMessage enter(SlMpiCall call, SlMessage message)
{
    sl_mpi_enter_call(call, "%s %s %s", call.name, message.direction == SL_SENDING ? "to" : "from",
                      sl_mpi_peer(message.peer, message.tag).text);
    return message;
}

/* See ../link_flags.c. */
extern const char sl_mpi_may_cancel[] __attribute__((weak));

/* The wait for a cancelled send must return, but Open MPI cannot cancel a synchronous one. */
static bool may_buffer_request(void)
{
    return sl_options.buffered_sends || sl_mpi_may_cancel;
}

/* Defines the blocking, the non-blocking and the persistent send of one mode. */
#define WATCH_SENDS(blocking, immediate, persistent, real_blocking, real_immediate,                \
                    real_persistent)                                                               \
    int blocking(SEND_PARAMETERS)                                                                  \
    {                                                                                              \
        sl_mpi_post(enter(SL_MPI_THIS_CALL, SENT(buf, count, type, dest, tag)));                   \
        return sl_mpi_leave((real_blocking)(buf, count, type, dest, tag, comm));                   \
    }                                                                                              \
    int immediate(SEND_PARAMETERS, MPI_Request *request)                                           \
    {                                                                                              \
        SlOperation send =                                                                         \
            sl_mpi_begin(enter(SL_MPI_THIS_CALL, SENT(buf, count, type, dest, tag)));              \
        return sl_mpi_keep(&send, (real_immediate)(buf, count, type, dest, tag, comm, request),    \
                           request);                                                               \
    }                                                                                              \
    int persistent(SEND_PARAMETERS, MPI_Request *request)                                          \
    {                                                                                              \
        SlOperation send =                                                                         \
            sl_mpi_prepare(enter(SL_MPI_THIS_CALL, SENT(buf, count, type, dest, tag)));            \
        return sl_mpi_keep(&send, (real_persistent)(buf, count, type, dest, tag, comm, request),   \
                           request);                                                               \
    }

WATCH_SENDS(MPI_Send, MPI_Isend, MPI_Send_init, sl_options.buffered_sends ? PMPI_Send : PMPI_Ssend,
            may_buffer_request() ? PMPI_Isend : PMPI_Issend,
            may_buffer_request() ? PMPI_Send_init : PMPI_Ssend_init)
WATCH_SENDS(MPI_Ssend, MPI_Issend, MPI_Ssend_init, PMPI_Ssend, PMPI_Issend, PMPI_Ssend_init)
WATCH_SENDS(MPI_Bsend, MPI_Ibsend, MPI_Bsend_init, PMPI_Bsend, PMPI_Ibsend, PMPI_Bsend_init)
WATCH_SENDS(MPI_Rsend, MPI_Irsend, MPI_Rsend_init, PMPI_Rsend, PMPI_Irsend, PMPI_Rsend_init)

/* The log needs a status even where the caller does not. */
static MPI_Status *status_for(int entry, MPI_Status *given)
{
    static _Thread_local MPI_Status own;
    sl_mpi_check_statuses(given, 1);
    return given == MPI_STATUS_IGNORE && entry != SL_NOT_LOGGED ? &own : given;
}

static int leave_receive(int result, SlMessage received, int entry, const MPI_Status *status)
{
    sl_mpi_record_arrival(sl_mpi_recorded_source(received));
    sl_mpi_arrived(entry, status);
    return sl_mpi_leave(result);
}

int MPI_Recv(void *buf, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
             MPI_Status *status)
{
    SlMessage received = RECEIVED(buf, count, type, source, tag);
    int entry = sl_mpi_post(enter(SL_MPI_THIS_CALL, received));
    status = status_for(entry, status);
    source = sl_mpi_chosen_source(received);
    return leave_receive(SL_MPI_WAITING(PMPI_Recv(buf, count, type, source, tag, comm, status)),
                         received, entry, status);
}

int MPI_Irecv(void *buf, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
              MPI_Request *request)
{
    SlOperation receive =
        sl_mpi_begin(enter(SL_MPI_THIS_CALL, RECEIVED(buf, count, type, source, tag)));
    void *in = receive.copy ? receive.copy : buf;
    source = sl_mpi_chosen_source(receive.message);
    return sl_mpi_keep(&receive, PMPI_Irecv(in, count, type, source, tag, comm, request), request);
}

int MPI_Recv_init(void *buf, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
                  MPI_Request *request)
{
    SlOperation receive =
        sl_mpi_prepare(enter(SL_MPI_THIS_CALL, RECEIVED(buf, count, type, source, tag)));
    void *in = receive.copy ? receive.copy : buf;
    return sl_mpi_keep(&receive, PMPI_Recv_init(in, count, type, source, tag, comm, request),
                       request);
}

int MPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status)
{
    sl_mpi_enter("MPI_Probe from %s", sl_mpi_peer(source, tag).text);
    sl_mpi_check_rank(source, SL_SOURCE, comm);
    sl_mpi_has_probed = true;
    return sl_mpi_leave(PMPI_Probe(source, tag, comm, status));
}

int MPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status)
{
    sl_mpi_has_probed = true;
    return PMPI_Iprobe(source, tag, comm, flag, status);
}

static void enter_exchange(SlMpiCall call, SlMessage out, SlMessage in)
{
    sl_mpi_enter_call(call, "%s to %s, from %s", call.name, sl_mpi_peer(out.peer, out.tag).text,
                      sl_mpi_peer(in.peer, in.tag).text);
    sl_mpi_post(out);
}

int MPI_Sendrecv(const void *out, int out_count, MPI_Datatype out_type, int dest, int out_tag,
                 void *in, int in_count, MPI_Datatype in_type, int source, int in_tag,
                 MPI_Comm comm, MPI_Status *status)
{
    SlMessage sent = SENT(out, out_count, out_type, dest, out_tag);
    SlMessage received = RECEIVED(in, in_count, in_type, source, in_tag);
    enter_exchange(SL_MPI_THIS_CALL, sent, received);
    int entry = sl_mpi_post(received);
    if (!sl_options.timed && dest != MPI_PROC_NULL && source != MPI_PROC_NULL)
        sl_mpi_keep_apart(sent.buffer, received.buffer);
    status = status_for(entry, status);
    return leave_receive(
        SL_MPI_WAITING(PMPI_Sendrecv(out, out_count, out_type, dest, out_tag, in, in_count, in_type,
                                     source, in_tag, comm, status)),
        received, entry, status);
}

int MPI_Sendrecv_replace(void *buf, int count, MPI_Datatype type, int dest, int out_tag, int source,
                         int in_tag, MPI_Comm comm, MPI_Status *status)
{
    SlMessage received = RECEIVED(buf, count, type, source, in_tag);
    enter_exchange(SL_MPI_THIS_CALL, SENT(buf, count, type, dest, out_tag), received);
    int entry = sl_mpi_post(received);
    status = status_for(entry, status);
    return leave_receive(SL_MPI_WAITING(PMPI_Sendrecv_replace(buf, count, type, dest, out_tag,
                                                              source, in_tag, comm, status)),
                         received, entry, status);
}
