// cause: strided-access
// The innermost loop runs down a column of b.
void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
#pragma omp parallel for
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++)
            c[i * n + j] = 0;
        for (int j = 0; j < n; j++)
            for (int p = 0; p < k; p++)
                c[i * n + j] += a[i * k + p] * b[p * n + j];
    }
}
