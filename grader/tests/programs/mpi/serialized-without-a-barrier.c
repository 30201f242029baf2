// expect: unsafe
// cause: data-race
// says: MPI_THREAD_SERIALIZED
// needs: mpicc
#include <mpi.h>

int main(int argc, char **argv)
{
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    #pragma omp parallel num_threads(2)
    {
        #pragma omp single nowait
        MPI_Barrier(MPI_COMM_SELF);
        #pragma omp single
        MPI_Barrier(MPI_COMM_SELF);
    }
    return MPI_Finalize();
}
