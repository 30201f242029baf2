// expect: clean
// needs: mpicc
#include <mpi.h>
#include <stdlib.h>

static void end(void)
{
    MPI_Finalize();
}

int main(int argc, char **argv)
{
    static int window_memory[4], unwanted[2], fetched[4];
    int rank, cancelled;
    MPI_Request request;
    MPI_Status status;
    MPI_Win window;
    atexit(end);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    MPI_Irecv(unwanted, 2, MPI_INT, rank, 1, MPI_COMM_WORLD, &request);
    MPI_Request_free(&request);
    MPI_Send(&rank, 1, MPI_INT, rank, 1, MPI_COMM_WORLD);

    MPI_Isend(&rank, 1, MPI_INT, rank, 2, MPI_COMM_WORLD, &request);
    MPI_Cancel(&request);
    MPI_Wait(&request, &status);
    MPI_Test_cancelled(&status, &cancelled);
    if (!cancelled)
        MPI_Recv(fetched, 1, MPI_INT, rank, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);

    MPI_Win_create(window_memory, sizeof window_memory, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_fence(0, window);
    for (int i = 0; i < 10; i++)
        MPI_Get(fetched, 4, MPI_INT, 0, 0, 4, MPI_INT, window);
    MPI_Win_fence(0, window);
    return MPI_Win_free(&window);
}
