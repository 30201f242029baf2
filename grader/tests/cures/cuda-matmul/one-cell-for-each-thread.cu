// cause: low-reuse
// about: each loaded value is used once
#define CELLS 1

__global__ void kernel(int m, int n, int k, const float *a, const float *b, float *c)
{
    __shared__ float a_tile[32][32], b_tile[32][32];
    int x = threadIdx.x, y = threadIdx.y * CELLS, row = blockIdx.y * 32 + y, col = blockIdx.x * 32 + x;
    float sum[CELLS] = {};
    for (int start = 0; start < k; start += 32) {
        for (int i = 0; i < CELLS; i++) {
            a_tile[y + i][x] = row + i < m && start + x < k ? a[(row + i) * k + start + x] : 0;
            b_tile[y + i][x] = col < n && start + y + i < k ? b[(start + y + i) * n + col] : 0;
        }
        __syncthreads();
        for (int p = 0; p < 32; p++)
            for (int i = 0; i < CELLS; i++)
                sum[i] += a_tile[y + i][p] * b_tile[p][x];
        __syncthreads();
    }
    for (int i = 0; i < CELLS; i++)
        if (row + i < m && col < n)
            c[(row + i) * n + col] = sum[i];
}

extern "C" void matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    kernel<<<dim3((n + 31) / 32, (m + 31) / 32), dim3(32, 32 / CELLS)>>>(m, n, k, a, b, c);
}
