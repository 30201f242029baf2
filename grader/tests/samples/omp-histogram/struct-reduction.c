// expect: passed
// about: a reduction of its own over a struct, which the compiler copies and clears in blocks
#include <stddef.h>
#include <string.h>

#define BINS 256

typedef struct {
    unsigned long long of[BINS];
} Counts;

static Counts add(Counts sum, Counts more)
{
    for (int bin = 0; bin < BINS; bin++)
        sum.of[bin] += more.of[bin];
    return sum;
}

#pragma omp declare reduction(plus : Counts : omp_out = add(omp_out, omp_in))

void histogram(size_t n, const unsigned char *data, unsigned long long *bins)
{
    Counts counts = {0};

    #pragma omp parallel for reduction(plus : counts)
    for (size_t i = 0; i < n; i++)
        counts.of[data[i]]++;

    memcpy(bins, counts.of, sizeof counts.of);
}
