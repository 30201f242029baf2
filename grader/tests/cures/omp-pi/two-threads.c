// cause: idle-cores
// It asks for two threads on any machine.
double integrate(double a, double b, long steps)
{
    double width = (b - a) / steps, sum = 0;
#pragma omp parallel for reduction(+ : sum) num_threads(2)
    for (long i = 0; i < steps; i++) {
        double x = a + (i + 0.5) * width;
        sum += 4 / (1 + x * x);
    }
    return sum * width;
}
