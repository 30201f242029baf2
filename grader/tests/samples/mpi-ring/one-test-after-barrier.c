// expect: unsafe
// cause: missing-wait
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
void ring(int n, const double *send, double *recv)
{
    int me, np; MPI_Comm_rank(MPI_COMM_WORLD, &me); MPI_Comm_size(MPI_COMM_WORLD, &np);
    int nx = (me + 1) % np, pv = (me + np - 1) % np;
    MPI_Request r; int flag;
    MPI_Isend(send, n, MPI_DOUBLE, nx, 0, MPI_COMM_WORLD, &r);
    MPI_Recv(recv, n, MPI_DOUBLE, pv, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Test(&r, &flag, MPI_STATUS_IGNORE);
}
