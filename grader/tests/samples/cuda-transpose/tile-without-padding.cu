// expect: slow
// cause: bank-conflicts
// about: its conflicts fail it with no GPU too
__global__ void kernel(int rows, int cols, const float *in, float *out)
{
    __shared__ float tile[32][32];
    int top = blockIdx.y * 32, left = blockIdx.x * 32, x = threadIdx.x, y = threadIdx.y;
    if (top + y < rows && left + x < cols)
        tile[y][x] = in[(top + y) * cols + left + x];
    __syncthreads();
    if (left + y < cols && top + x < rows)
        out[(left + y) * rows + top + x] = tile[x][y];
}

extern "C" void transpose(int rows, int cols, const float *in, float *out)
{
    kernel<<<dim3((cols + 31) / 32, (rows + 31) / 32), dim3(32, 32)>>>(rows, cols, in, out);
}
