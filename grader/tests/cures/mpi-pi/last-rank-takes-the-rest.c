// cause: load-imbalance
// The blocks are too short, and the last rank gets all that is left.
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
    long block = steps / (3 * ranks);
    long end = rank == ranks - 1 ? steps : block * (rank + 1);
    double sum = sum_steps(a, width, block * rank, end);
    double total;
    MPI_Allreduce(&sum, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return total * width;
}
