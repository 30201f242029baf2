// cause: serialised
// Each term is added to the one sum atomically.
double integrate(double a, double b, long steps)
{
    double width = (b - a) / steps, sum = 0;
#pragma omp parallel for
    for (long i = 0; i < steps; i++) {
        double x = a + (i + 0.5) * width;
#pragma omp atomic
        sum += 4 / (1 + x * x);
    }
    return sum * width;
}
