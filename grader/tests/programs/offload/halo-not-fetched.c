// expect: unsafe
// cause: not-copied-back
// needs: mpicc
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    int rank;
    double u[10] = {0}, halo = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    #pragma omp target data map(u)
    {
        #pragma omp target teams distribute parallel for
        for (int i = 0; i < 10; i++)
            u[i] = rank + i;
        MPI_Allreduce(&u[9], &halo, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); // here
    }
    if (rank == 0)
        printf("%g\n", halo);
    return MPI_Finalize();
}
