/* The pi comparison with a rank for each core. */
#include "pi.h"

#include <mpi.h>

static void share(double *value)
{
    MPI_Bcast(value, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

static void meet(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
}

int main(int argc, char **argv)
{
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    compare_all(&(Team){ranks, rank == 0, share, meet}, argv + 1);
    MPI_Finalize();
}
