// expect: unsafe|crashed
// cause: out-of-bounds|type-mismatch
// about: the send counts bytes, and the receive counts elements
#include <mpi.h>

void ring(int n, const double *send, double *recv)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int right = (rank + 1) % ranks, left = (rank + ranks - 1) % ranks;
    MPI_Request rq[2];
    MPI_Irecv(recv, n, MPI_DOUBLE, left, 7, MPI_COMM_WORLD, &rq[0]);
    MPI_Isend(send, n * sizeof(double), MPI_DOUBLE, right, 7, MPI_COMM_WORLD, &rq[1]);
    MPI_Waitall(2, rq, MPI_STATUSES_IGNORE);
}
