// expect: clean
// options: --ranks 3
// needs: mpicc
#include <mpi.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 2)
        sleep(3);
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}
