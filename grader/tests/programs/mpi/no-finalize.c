// expect: unsafe
// says: without MPI_Finalize
// needs: mpicc
#include <mpi.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv); // here
    return 0;
}
