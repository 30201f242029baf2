// Estimates the density of some samples, and tests a port of that function.

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#define SAMPLES 100003
#define POINTS 101

// Each sample adds a small bump to the density at each of m points.
static void estimate_serial(int n, const double *x, int m, double *density)
{
    for (int j = 0; j < m; j++) {
        double point = (j + 0.5) / m, sum = 0.0;
        for (int i = 0; i < n; i++) {
            double d = (x[i] - point) * 100.0;
            sum += 1.0 / (1.0 + d * d);
        }
        density[j] = sum / n;
    }
}

static void estimate_ported(int n, const double *x, int m, double *density)
{
    #pragma omp parallel for
    for (int j = 0; j < m; j++) {
        double point = (j + 0.5) / m, sum = 0.0;
        #pragma omp simd reduction(+ : sum)
        for (int i = 0; i < n; i++) {
            double d = (x[i] - point) * 100.0;
            sum += 1.0 / (1.0 + d * d);
        }
        density[j] = sum / n;
    }
}

// Stands in for reading a file.
static void load(int n, double *x)
{
    for (int i = 0; i < n; i++)
        x[i] = 0.5 + 0.5 * sin(i);
}

static double x[SAMPLES], expected[POINTS], got[POINTS];

// region test
static bool test(int n, int m)
{
    load(n, x);
    for (int j = 0; j < m; j++)
        got[j] = NAN; // so that an output which is never set shows
    estimate_serial(n, x, m, expected);
    estimate_ported(n, x, m, got);

    // Each of n additions may round by about 1e-16 of the sum.
    double tolerance = n * 4e-16;
    int same = 0, close = 0;
    for (int j = 0; j < m; j++) {
        same += got[j] == expected[j];
        close += fabs(got[j] - expected[j]) <= tolerance * expected[j];
    }
    printf("%6d samples, %3d points: %3d close, %3d identical\n", n, m,
           close, same);
    return close == m;
}
// endregion

int main(void)
{
    bool right = test(1, 1) && test(7, 3) && test(SAMPLES, POINTS);
    puts(right ? "PASS" : "FAIL");
    return right ? 0 : 1;
}
