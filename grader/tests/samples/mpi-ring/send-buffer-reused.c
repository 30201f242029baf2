// expect: unsafe
// cause: buffer-in-use
// about: clears its copy of the message before the send is complete
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

void ring(int n, const double *send, double *recv)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int next = (rank + 1) % ranks, before = (rank + ranks - 1) % ranks;

    MPI_Request requests[2];
    MPI_Status statuses[2];
    double *copy = malloc(n * sizeof *copy);
    memcpy(copy, send, n * sizeof *copy);
    MPI_Isend(copy, n, MPI_DOUBLE, next, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(recv, n, MPI_DOUBLE, before, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Barrier(MPI_COMM_WORLD);
    memset(copy, 0, n * sizeof *copy);
    MPI_Waitall(2, requests, statuses);
    free(copy);
}
