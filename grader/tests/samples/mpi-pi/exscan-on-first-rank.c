// expect: wrong
// cause: not-initialised
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
double integrate(double a, double b, long steps)
{
    int me, np; MPI_Comm_rank(MPI_COMM_WORLD, &me); MPI_Comm_size(MPI_COMM_WORLD, &np);
    double h = (b - a) / steps, s = 0, total = 0;
    for (long i = me; i < steps; i += np) { double x = a + (i + 0.5) * h; s += 4 / (1 + x * x); }
    double before;
    MPI_Exscan(&s, &before, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    total = before + s;
    MPI_Bcast(&total, 1, MPI_DOUBLE, np - 1, MPI_COMM_WORLD);
    return total * h;
}
