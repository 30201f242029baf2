// expect: slow
// cause: load-imbalance
// needs: gpu
// about: right, but one thread walks each row, however long
#define THREADS 128

__global__ void spmv_kernel(int rows, const int *starts, const int *columns,
                            const float *values, const float *x, float *y)
{
    int row = blockIdx.x * THREADS + threadIdx.x;
    if (row >= rows)
        return;
    float sum = 0.0f;
    for (int k = starts[row]; k < starts[row + 1]; k++)
        sum += values[k] * x[columns[k]];
    y[row] = sum;
}

extern "C" void spmv(int rows, int, int, const int *starts, const int *columns,
                     const float *values, const float *x, float *y)
{
    int blocks = (rows + THREADS - 1) / THREADS;
    spmv_kernel<<<blocks, THREADS>>>(rows, starts, columns, values, x, y);
}
