// expect: wrong|unsafe
// cause: data-race
// about: each thread copies its rows back with memcpy, and a neighbour may read them first
#include <stdlib.h>
#include <string.h>

void heat(int rows, int cols, int steps, const float *in, float *out)
{
    size_t row_bytes = cols * sizeof *out;
    float *next = malloc(rows * row_bytes);
    if (!next)
        abort();
    memcpy(out, in, rows * row_bytes);
    memcpy(next, in, rows * row_bytes);

    #pragma omp parallel
    for (int step = 0; step < steps; step++) {
        #pragma omp for schedule(static)
        for (int row = 1; row < rows - 1; row++)
            for (int i = row * cols + 1; i < (row + 1) * cols - 1; i++)
                next[i] = 0.25f * (out[i - cols] + out[i + cols] + out[i - 1] + out[i + 1]);

        #pragma omp for schedule(static) nowait
        for (int row = 1; row < rows - 1; row++)
            memcpy(out + row * cols, next + row * cols, row_bytes);
    }
    free(next);
}
