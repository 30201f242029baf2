// cause: low-occupancy
// about: as many gangs as a CPU has cores
double integrate(double a, double b, long steps)
{
    double width = (b - a) / steps;
    double sum = 0.0;

    #pragma acc parallel loop num_gangs(8) reduction(+ : sum)
    for (long i = 0; i < steps; i++) {
        double x = a + (i + 0.5) * width;
        sum += 4.0 / (1.0 + x * x);
    }
    return sum * width;
}
