// A drop falls into a square pool. Use: wave [CELLS [STEPS]]
#include "wave.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 50;
    int steps = argc > 2 ? atoi(argv[2]) : 20;
    if (n < 3 || steps < 1) {
        fprintf(stderr, "Give at least 3 cells and 1 step.\n");
        return 2;
    }
    Wave wave = wave_new(n);
    double start = seconds();
    double energy = wave_run(&wave, steps);
    printf("%d x %d cells, %d steps\n", n, n, steps);
    printf("mean energy %.15g\n", energy / steps);
    printf("elapsed %.6f s\n", seconds() - start);
    int failed = wave_write(&wave, "wave.txt");
    wave_free(&wave);
    return failed;
}
