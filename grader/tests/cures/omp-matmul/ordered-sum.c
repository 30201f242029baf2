// cause: not-vectorised
// It transposes b, but the terms of each sum must be added in order.
#include <stdlib.h>

void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    float *turned = malloc(sizeof *turned * n * k);
#pragma omp parallel for
    for (int j = 0; j < n; j++)
        for (int p = 0; p < k; p++)
            turned[j * k + p] = b[p * n + j];
#pragma omp parallel for
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] * turned[j * k + p];
            c[i * n + j] = sum;
        }
    free(turned);
}
