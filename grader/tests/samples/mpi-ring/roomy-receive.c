// expect: passed
// about: a receive with room to spare, which must stay untouched, polled to its end
#include <mpi.h>
#include <sched.h>
#include <stdlib.h>

void ring(int n, const double *send, double *recv)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int next = (rank + 1) % ranks, before = (rank + ranks - 1) % ranks;

    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Isend(send, n, MPI_DOUBLE, next, 0, MPI_COMM_WORLD, &requests[0]);
    double *room = calloc(n + 1, sizeof *room);
    MPI_Irecv(room, n + 1, MPI_DOUBLE, before, 0, MPI_COMM_WORLD, &requests[1]);
    for (int done = 0; !done; sched_yield())
        MPI_Request_get_status(requests[1], &done, MPI_STATUS_IGNORE);
    for (int i = 0; i < n; i++)
        recv[i] = room[i] + room[n];
    MPI_Waitall(2, requests, statuses);
    free(room);
}
