// The midpoint rule for 4 / (1 + x^2), on the GPU.

double integrate(double a, double b, long steps)
{
    double width = (b - a) / steps;
    double sum = 0.0;

    // Each GPU thread adds to a `sum` of its own. Only the total comes back.
    // The gangs add their sums to it one by one, so ask for no more than fill
    // a large GPU.
    #pragma acc parallel loop reduction(+ : sum) num_gangs(1024)
    for (long i = 0; i < steps; i++) {
        double x = a + (i + 0.5) * width;
        sum += 4.0 / (1.0 + x * x);
    }
    return sum * width;
}
