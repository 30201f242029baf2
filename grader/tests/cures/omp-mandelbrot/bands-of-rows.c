// cause: load-imbalance
// Each thread gets one band of rows.
static int steps_to_escape(double x, double y, int limit)
{
    double re = 0, im = 0;
    int count = 0;
    for (; count < limit && re * re + im * im <= 4; count++) {
        double next_re = re * re - im * im + x;
        im = 2 * re * im + y;
        re = next_re;
    }
    return count;
}

void mandelbrot(int rows, int cols, int limit, const double *x, const double *y, int *counts)
{
#pragma omp parallel for
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            counts[row * cols + col] = steps_to_escape(x[col], y[row], limit);
}
