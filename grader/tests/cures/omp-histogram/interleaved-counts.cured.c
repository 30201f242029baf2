// Each thread has an array of its own.
#include <omp.h>
#include <stdlib.h>

void histogram(size_t n, const unsigned char *data, unsigned long long *bins)
{
    int threads = omp_get_max_threads();
    unsigned *counts = calloc(256 * threads, sizeof *counts);
#pragma omp parallel
    {
        int me = omp_get_thread_num();
        unsigned mine[256] = {0};
#pragma omp for
        for (size_t i = 0; i < n; i++)
            mine[data[i]]++;
        for (int bin = 0; bin < 256; bin++)
            counts[bin * threads + me] = mine[bin];
    }
    for (int bin = 0; bin < 256; bin++) {
        bins[bin] = 0;
        for (int t = 0; t < threads; t++)
            bins[bin] += counts[bin * threads + t];
    }
    free(counts);
}
