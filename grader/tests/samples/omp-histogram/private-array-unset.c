// expect: wrong
// cause: not-initialised
// says: firstprivate

#include <stddef.h>
#define BINS 256

void histogram(size_t n, const unsigned char *data, unsigned long long *bins)
{
    unsigned long long mine[BINS];
    for (int b = 0; b < BINS; b++)
        bins[b] = mine[b] = 0;

    #pragma omp parallel private(mine)
    {
        #pragma omp for nowait
        for (size_t i = 0; i < n; i++)
            mine[data[i]]++;

        #pragma omp critical
        for (int b = 0; b < BINS; b++)
            bins[b] += mine[b];
    }
}
