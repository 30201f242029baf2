// expect: wrong
// cause: none
// says: write is missing
// about: a run with no partner is not copied to the other buffer
#include <stdlib.h>
#include <string.h>

void sort(int n, float *values)
{
    float *spare = malloc(n * sizeof *spare), *from = values, *to = spare;
    for (int width = 1; width < n; width *= 2) {
        #pragma omp parallel for
        for (int first = 0; first < n - width; first += 2 * width) {
            int middle = first + width, end = middle + width < n ? middle + width : n;
            for (int i = first, j = middle, k = first; k < end; k++)
                to[k] = j == end || (i < middle && from[i] <= from[j]) ? from[i++] : from[j++];
        }
        float *old = from;
        from = to;
        to = old;
    }
    if (from != values)
        memcpy(values, from, n * sizeof *values);
    free(spare);
}
