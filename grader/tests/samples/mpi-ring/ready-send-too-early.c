// expect: unsafe
// cause: missing-wait
// says: ready send
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
void ring(int n, const double *send, double *recv)
{
    int me, np; MPI_Comm_rank(MPI_COMM_WORLD, &me); MPI_Comm_size(MPI_COMM_WORLD, &np);
    int nx = (me + 1) % np, pv = (me + np - 1) % np;
    MPI_Request r;
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Irecv(recv, n, MPI_DOUBLE, pv, 0, MPI_COMM_WORLD, &r);
    MPI_Rsend(send, n, MPI_DOUBLE, nx, 0, MPI_COMM_WORLD);
    MPI_Wait(&r, MPI_STATUS_IGNORE);
}
