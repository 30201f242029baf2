// Each loop runs over its own part only.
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
    double sum = sum_steps(a, width, steps * rank / ranks, steps * (rank + 1) / ranks);
    double total;
    MPI_Allreduce(&sum, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return total * width;
}
