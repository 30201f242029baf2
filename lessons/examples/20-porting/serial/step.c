#include "wave.h"

// region kernels
// Writes the next heights over the old ones.
static void advance(int n, double *old, const double *now)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++) {
            int c = i * n + j;
            double around = now[c - n] + now[c + n] + now[c - 1] + now[c + 1];
            old[c] = 2 * now[c] - old[c] + 0.25 * (around - 4 * now[c]);
        }
}

static double kinetic_energy(int n, const double *old, const double *now)
{
    double energy = 0;
    for (int c = 0; c < n * n; c++)
        energy += 0.5 * (now[c] - old[c]) * (now[c] - old[c]);
    return energy;
}
// endregion

double wave_run(Wave *wave, int steps)
{
    int n = wave->n;
    double *old = wave->old, *now = wave->now;
    double total = 0;
    for (int step = 0; step < steps; step++) {
        advance(n, old, now);
        double *next = old;
        old = now;
        now = next;
        total += kinetic_energy(n, old, now);
    }
    wave->old = old;
    wave->now = now;
    return total;
}
