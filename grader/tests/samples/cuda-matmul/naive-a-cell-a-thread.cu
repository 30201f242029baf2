// expect: slow
// cause: low-reuse
// needs: gpu
// about: right, and tiled in shared memory, but with one cell for each thread
#define SIDE 16

__global__ void matmul_kernel(int m, int n, int k, const float *a,
                              const float *b, float *c)
{
    __shared__ float a_tile[SIDE][SIDE], b_tile[SIDE][SIDE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * SIDE + y, col = blockIdx.x * SIDE + x;
    float sum = 0.0f;

    for (int start = 0; start < k; start += SIDE) {
        a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        b_tile[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0;
        __syncthreads();
        for (int p = 0; p < SIDE; p++)
            sum += a_tile[y][p] * b_tile[p][x];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}

extern "C" void matmul(int m, int n, int k, const float *a, const float *b,
                       float *c)
{
    dim3 blocks((n + SIDE - 1) / SIDE, (m + SIDE - 1) / SIDE);
    matmul_kernel<<<blocks, dim3(SIDE, SIDE)>>>(m, n, k, a, b, c);
}
