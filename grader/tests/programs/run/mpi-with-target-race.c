// expect: unsafe
// cause: data-race
// needs: mpicc
#include <mpi.h>

int main(int argc, char **argv)
{
    int own = 0, total;
    MPI_Init(&argc, &argv);
#pragma omp target teams distribute parallel for map(tofrom : own)
    for (int i = 0; i < 100; i++)
        own += i; // here
    MPI_Allreduce(&own, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    return MPI_Finalize();
}
