// expect: unsafe
// cause: out-of-bounds
// says: real number of threads
#include <omp.h>

double integrate(double a, double b, long steps)
{
    double h = (b - a) / steps, parts[16] = {0}, sum = 0;
    #pragma omp parallel
    {
        double own = 0;
        #pragma omp for
        for (long i = 0; i < steps; i++) {
            double x = a + (i + 0.5) * h;
            own += 4 / (1 + x * x);
        }
        parts[omp_get_thread_num()] = own;
    }
    for (int t = 0; t < 16; t++)
        sum += parts[t];
    return sum * h;
}
