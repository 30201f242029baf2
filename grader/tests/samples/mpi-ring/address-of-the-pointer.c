// expect: unsafe|crashed
// cause: none
// says: address of a pointer
// about: the receive is given &recv
#include <mpi.h>

void ring(int n, const double *send, double *recv)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Request r;
    MPI_Status s;
    MPI_Isend(send, n, MPI_DOUBLE, (rank + 1) % ranks, 5, MPI_COMM_WORLD, &r);
    MPI_Recv(&recv, n, MPI_DOUBLE, (ranks + rank - 1) % ranks, 5, MPI_COMM_WORLD, &s);
    MPI_Wait(&r, &s);
}
