// expect: timeout|unsafe
// cause: deadlock
#include <mpi.h>
#include <vector>

void ring(int n, const double *send, double *recv)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    std::vector<double> copy(send, send + n);
    MPI_Send(copy.data(), n, MPI_DOUBLE, (rank + 1) % ranks, 0, MPI_COMM_WORLD);
    MPI_Recv(recv, n, MPI_DOUBLE, (rank + ranks - 1) % ranks, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}
