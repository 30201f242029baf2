// expect: clean
// needs: mpicc
#include <mpi.h>
#include <omp.h>

int main(int argc, char **argv)
{
    int provided, rank, ranks, wrong = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    #pragma omp parallel num_threads(2) reduction(+ : wrong)
    for (long step = 0; step < 50; step++) {
        int tag = omp_get_thread_num();
        long in;
        MPI_Request request;
        MPI_Irecv(&in, 1, MPI_LONG, (rank + 1) % ranks, tag, MPI_COMM_WORLD, &request);
        MPI_Send(&step, 1, MPI_LONG, (rank + ranks - 1) % ranks, tag, MPI_COMM_WORLD);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        wrong += in != step;
    }
    MPI_Finalize();
    return wrong;
}
