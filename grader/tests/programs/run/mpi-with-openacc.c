// expect: clean
// prints: ^total 9900$
// needs: mpicc
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    int rank, own = 0, total;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#pragma acc parallel loop reduction(+ : own)
    for (int i = 0; i < 100; i++)
        own += i;
    MPI_Reduce(&own, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("total %d\n", total);
    return MPI_Finalize();
}
