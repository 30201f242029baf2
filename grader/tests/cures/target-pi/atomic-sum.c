// cause: serialised
// about: an atomic update in each iteration
double integrate(double a, double b, long steps)
{
    double width = (b - a) / steps;
    double sum = 0.0;

    #pragma omp target teams distribute parallel for simd \
        map(tofrom : sum)
    for (long i = 0; i < steps; i++) {
        double x = a + (i + 0.5) * width;
        #pragma omp atomic update
        sum += 4.0 / (1.0 + x * x);
    }
    return sum * width;
}
