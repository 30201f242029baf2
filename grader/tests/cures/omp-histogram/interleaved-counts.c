// cause: false-sharing
// The threads' counts of one value lie side by side.
#include <omp.h>
#include <stdlib.h>

void histogram(size_t n, const unsigned char *data, unsigned long long *bins)
{
    int threads = omp_get_max_threads();
    unsigned *counts = calloc(256 * threads, sizeof *counts);
#pragma omp parallel
    {
        int me = omp_get_thread_num();
#pragma omp for
        for (size_t i = 0; i < n; i++)
            counts[data[i] * threads + me]++;
    }
    for (int bin = 0; bin < 256; bin++) {
        bins[bin] = 0;
        for (int t = 0; t < threads; t++)
            bins[bin] += counts[bin * threads + t];
    }
    free(counts);
}
