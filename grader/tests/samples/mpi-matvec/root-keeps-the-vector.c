// expect: wrong
// cause: none
// says: MPI_Allgatherv
// about: only the root gets the whole vector, and the others multiply by zeros
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

static void multiply(int n, int rows, const double *a, const double *whole,
                     double *y)
{
    for (int row = 0; row < rows; row++) {
        double sum = 0.0;
        for (int col = 0; col < n; col++)
            sum += a[row * n + col] * whole[col];
        y[row] = sum;
    }
}

void matvec(int n, int rows, int steps, const double *a, const double *x,
            double *y)
{
    int size;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int cnt[size], dsp[size + 1];
    for (int r = 0; r <= size; r++) dsp[r] = n * r / size;
    for (int r = 0; r < size; r++) cnt[r] = dsp[r + 1] - dsp[r];
    double *whole = calloc(n, sizeof *whole);
    memcpy(y, x, rows * sizeof *y);
    do {
        MPI_Gatherv(y, rows, MPI_DOUBLE, whole, cnt, dsp, MPI_DOUBLE, 0, MPI_COMM_WORLD);
        multiply(n, rows, a, whole, y);
    } while (--steps);
    free(whole);
}
