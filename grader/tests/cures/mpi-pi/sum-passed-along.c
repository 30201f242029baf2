// cause: serialised
// Each rank waits for the sum so far before it starts on its own block.
#include <mpi.h>

static double sum_steps(double a, double width, long first, long end)
{
    double sum = 0.0;
    for (long i = first; i < end; i++) {
        double x = a + (i + 0.5) * width;
        sum += 4.0 / (1.0 + x * x);
    }
    return sum;
}

double integrate(double a, double b, long steps)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    double width = (b - a) / steps;
    double total = 0.0;
    if (rank > 0)
        MPI_Recv(&total, 1, MPI_DOUBLE, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    total += sum_steps(a, width, steps * rank / ranks, steps * (rank + 1) / ranks);
    if (rank < ranks - 1)
        MPI_Send(&total, 1, MPI_DOUBLE, rank + 1, 0, MPI_COMM_WORLD);
    MPI_Bcast(&total, 1, MPI_DOUBLE, ranks - 1, MPI_COMM_WORLD);
    return total * width;
}
