// expect: passed
// about: the compiler chooses the number of gangs
double integrate(double a, double b, long steps)
{
    double width = (b - a) / steps;
    double sum = 0.0;

    // Each GPU thread adds to a `sum` of its own. Only the total comes back.
    #pragma acc parallel loop reduction(+ : sum)
    for (long i = 0; i < steps; i++) {
        double x = a + (i + 0.5) * width;
        sum += 4.0 / (1.0 + x * x);
    }
    return sum * width;
}
