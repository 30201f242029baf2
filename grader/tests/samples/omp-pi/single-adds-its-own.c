// expect: wrong|unsafe
// cause: none
// says: every thread must add its own
// about: only the thread that runs the single adds its private sum to the total
static double f(double x)
{
    return 4 / (1 + x * x);
}

double integrate(double a, double b, long steps)
{
    double width = (b - a) / steps, total = 0;
    #pragma omp parallel
    {
        double mine = 0;
        #pragma omp for
        for (long i = 0; i < steps; i++)
            mine += f(a + (i + 0.5) * width);
        #pragma omp single
        total += mine;
    }
    return total * width;
}
