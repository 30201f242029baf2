// expect: unsafe
// cause: type-mismatch
// needs: mpicxx
#include <mpi.h>
#include <vector>

int main()
{
    MPI_Init(nullptr, nullptr);
    std::vector<float> values(8);
    MPI_Bcast(nullptr, 0, MPI_INT, 0, MPI_COMM_WORLD);
    MPI_Bcast(values.data(), 4, MPI_DOUBLE, 0, MPI_COMM_WORLD); // here
    MPI_Finalize();
}
