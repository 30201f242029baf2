// expect: unsafe
// cause: same-buffer
// about: one variable for both buffers, which Open MPI allows and MPICH does not
#include <mpi.h>

double integrate(double a, double b, long steps)
{
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    double h = (b - a) / steps;
    double sum = 0.0;
    long first = steps * rank / size;
    long last = steps * (rank + 1) / size;

    for (long i = first; i < last; i++) {
        double x = a + (i + 0.5) * h;
        sum += 4.0 / (1.0 + x * x);
    }
    MPI_Allreduce(&sum, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return sum * h;
}
