/* Shows the thread checker what MPI does to the submission's buffers, so that a thread that uses a
 * halo without waiting for its exchange is found. Types with gaps are left out. */
#include "threads/threads.h"

#include <mpi.h>

#define MOST_OBJECTS 61
#define MOST_REQUESTS 64

typedef struct {
    const void *buffer;
    size_t bytes;
    unsigned kind;
    Site site;
} Transfer;

/* A request may end in a call that is not watched, and its handle may then be used again. */
typedef struct {
    const MPI_Request *place;
    MPI_Request handle;
    unsigned call;
    Transfer transfer;
} Request;

static _Thread_local Request requests[MOST_REQUESTS];

/* The watches of MPI call these two: see models/mpi/harness/watch_mpi.h. */
uintptr_t sl_mpi_unordered_use(uintptr_t object, uintptr_t site)
{
    static struct {
        uintptr_t object;
        Access access;
    } latest[MOST_OBJECTS];
    const Strand *self = sl_self;
    if (!self)
        return 0;
    __typeof__(*latest) *use = &latest[object % MOST_OBJECTS];
    Access earlier = use->object == object ? use->access : (Access){0};
    use->object = object;
    use->access =
        (Access){.time = self->time, .strand = self->id, .site = (Site)site, .locks = self->locks};
    bool is_ordered =
        earlier.time <= self->clock.of[earlier.strand].time || sl_locks_guard(earlier);
    return is_ordered ? 0 : earlier.site;
}

/* A collective fills all of its buffer, whereas a message may be shorter. */
void sl_message_buffer(const void *start, size_t bytes, bool is_written, uintptr_t site)
{
    if (sl_status->pending_collective && sl_is_program)
        sl_access(start, bytes, is_written ? ACCESS_WRITE : ACCESS_READ, (Site)site);
}

static size_t bytes_of(int count, MPI_Datatype type, int peer)
{
    int size = 0;
    MPI_Aint start = 0, extent = 0, true_start = 0, true_extent = 0;
    if (count <= 0 || peer == MPI_PROC_NULL)
        return 0;
    PMPI_Type_size(type, &size);
    PMPI_Type_get_extent(type, &start, &extent);
    PMPI_Type_get_true_extent(type, &true_start, &true_extent);
    return true_start == 0 && extent == size && true_extent == size ? (size_t)count * (size_t)size
                                                                    : 0;
}

/* A message may be shorter than its buffer. */
static void note_end(Transfer transfer, const MPI_Status *status)
{
    int bytes = 0;
    if (transfer.kind == ACCESS_WRITE && transfer.bytes > 0) {
        PMPI_Get_count(status, MPI_BYTE, &bytes);
        if (bytes >= 0 && (size_t)bytes < transfer.bytes)
            transfer.bytes = (size_t)bytes;
    }
    sl_access(transfer.buffer, transfer.bytes, transfer.kind, transfer.site);
}

static int note_receive(int result, Transfer transfer, const MPI_Status *status, MPI_Status *wanted)
{
    note_end(transfer, status);
    if (wanted != MPI_STATUS_IGNORE)
        *wanted = *status;
    return result;
}

int sl_diverted_MPI_Send(const void *buffer, int count, MPI_Datatype type, int to, int tag,
                         MPI_Comm comm)
{
    int result = MPI_Send(buffer, count, type, to, tag, comm);
    sl_access(buffer, bytes_of(count, type, to), ACCESS_READ, CALLER);
    return result;
}

int sl_diverted_MPI_Recv(void *buffer, int count, MPI_Datatype type, int from, int tag,
                         MPI_Comm comm, MPI_Status *wanted)
{
    MPI_Status status;
    int result = MPI_Recv(buffer, count, type, from, tag, comm, &status);
    Transfer transfer = {buffer, bytes_of(count, type, from), ACCESS_WRITE, CALLER};
    return note_receive(result, transfer, &status, wanted);
}

int sl_diverted_MPI_Sendrecv(const void *out, int out_count, MPI_Datatype out_type, int to,
                             int out_tag, void *in, int in_count, MPI_Datatype in_type, int from,
                             int in_tag, MPI_Comm comm, MPI_Status *wanted)
{
    MPI_Status status;
    int result = MPI_Sendrecv(out, out_count, out_type, to, out_tag, in, in_count, in_type, from,
                              in_tag, comm, &status);
    sl_access(out, bytes_of(out_count, out_type, to), ACCESS_READ, CALLER);
    Transfer transfer = {in, bytes_of(in_count, in_type, from), ACCESS_WRITE, CALLER};
    return note_receive(result, transfer, &status, wanted);
}

static Request *request_at(const MPI_Request *place)
{
    return &requests[(uintptr_t)place / sizeof(MPI_Request) % MOST_REQUESTS];
}

int sl_diverted_MPI_Isend(const void *buffer, int count, MPI_Datatype type, int to, int tag,
                          MPI_Comm comm, MPI_Request *request)
{
    int result = MPI_Isend(buffer, count, type, to, tag, comm, request);
    Transfer transfer = {buffer, bytes_of(count, type, to), ACCESS_READ, CALLER};
    *request_at(request) = (Request){request, *request, sl_calls_made, transfer};
    note_end(transfer, NULL);
    return result;
}

int sl_diverted_MPI_Irecv(void *buffer, int count, MPI_Datatype type, int from, int tag,
                          MPI_Comm comm, MPI_Request *request)
{
    int result = MPI_Irecv(buffer, count, type, from, tag, comm, request);
    Transfer transfer = {buffer, bytes_of(count, type, from), ACCESS_WRITE, CALLER};
    *request_at(request) = (Request){request, *request, sl_calls_made, transfer};
    return result;
}

/* It has no bytes where the request is not known. */
static Transfer take_transfer(const MPI_Request *place, Site wait)
{
    Request *request = request_at(place);
    if (request->place != place || request->handle != *place || request->call != sl_calls_made)
        return (Transfer){0};
    request->place = NULL;
    request->transfer.site = wait;
    return request->transfer;
}

int sl_diverted_MPI_Wait(MPI_Request *request, MPI_Status *wanted)
{
    Transfer transfer = take_transfer(request, CALLER);
    MPI_Status status;
    return note_receive(MPI_Wait(request, &status), transfer, &status, wanted);
}

int sl_diverted_MPI_Waitall(int count, MPI_Request *handles, MPI_Status *wanted)
{
    if (count > MOST_REQUESTS)
        return MPI_Waitall(count, handles, wanted);
    Transfer transfers[MOST_REQUESTS];
    MPI_Status own[MOST_REQUESTS];
    MPI_Status *statuses = wanted == MPI_STATUSES_IGNORE ? own : wanted;
    for (int i = 0; i < count; i++)
        transfers[i] = take_transfer(&handles[i], CALLER);
    int result = MPI_Waitall(count, handles, statuses);
    for (int i = 0; i < count; i++)
        note_end(transfers[i], &statuses[i]);
    return result;
}
