#include "wave.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

Wave wave_new(int n)
{
    size_t cells = (size_t)n * n;
    Wave wave = {n, calloc(cells, sizeof(double)), calloc(cells, sizeof(double))};
    if (!wave.old || !wave.now) {
        perror("wave");
        exit(1);
    }
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++) {
            double x = (double)j / n - 0.4, y = (double)i / n - 0.3;
            wave.old[i * n + j] = wave.now[i * n + j] = exp(-40 * (x * x + y * y));
        }
    return wave;
}

void wave_free(Wave *wave)
{
    free(wave->old);
    free(wave->now);
}

// Writes the height of every fourth cell of every fourth row.
int wave_write(const Wave *wave, const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file) {
        perror(path);
        return 1;
    }
    for (int i = 0; i < wave->n; i += 4)
        for (int j = 0; j < wave->n; j += 4)
            fprintf(file, "%d %d %.9e\n", i, j, wave->now[i * wave->n + j]);
    return fclose(file) != 0;
}
