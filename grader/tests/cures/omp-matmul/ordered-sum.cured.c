// The sum may be split among the lanes of a vector.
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
#pragma omp simd reduction(+ : sum)
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] * turned[j * k + p];
            c[i * n + j] = sum;
        }
    free(turned);
}
