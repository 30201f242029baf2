// cause: load-imbalance
// about: a warp waits for its longest row
#define LANES 1

__global__ void kernel(int rows, const int *starts, const int *columns, const float *values,
                       const float *x, float *y)
{
    int thread = blockIdx.x * 128 + threadIdx.x, row = thread / LANES, lane = thread % LANES;
    if (row >= rows)
        return;
    float sum = 0;
    for (int k = starts[row] + lane; k < starts[row + 1]; k += LANES)
        sum += values[k] * x[columns[k]];
    for (int half = LANES / 2; half > 0; half /= 2)
        sum += __shfl_down_sync(~0u, sum, half);
    if (lane == 0)
        y[row] = sum;
}

extern "C" void spmv(int rows, int, int, const int *starts, const int *columns, const float *values,
                     const float *x, float *y)
{
    kernel<<<(rows * LANES + 127) / 128, 128>>>(rows, starts, columns, values, x, y);
}
