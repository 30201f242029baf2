// expect: passed
// about: each thread slides down a few rows, adding one and dropping one
#define STRIP 16

__device__ float three(int rows, int cols, const float *in, int row, int col)
{
    if (row < 0 || row >= rows)
        return 0;
    const float *at = &in[row * cols + col];
    return (col > 0 ? at[-1] : 0) + at[0] + (col + 1 < cols ? at[1] : 0);
}

__global__ void slide(int rows, int cols, const float *in, float *out)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int top = blockIdx.y * STRIP;
    if (col >= cols)
        return;
    int across = 1 + (col > 0) + (col + 1 < cols);
    float sum =
        three(rows, cols, in, top - 1, col) + three(rows, cols, in, top, col);
    for (int row = top; row < min(top + STRIP, rows); row++) {
        int down = 1 + (row > 0) + (row + 1 < rows);
        sum += three(rows, cols, in, row + 1, col);
        out[row * cols + col] = sum / (down * across);
        sum -= three(rows, cols, in, row - 1, col);
    }
}

extern "C" void blur(int rows, int cols, const float *in, float *out)
{
    dim3 blocks((cols + 127) / 128, (rows + STRIP - 1) / STRIP);
    slide<<<blocks, 128>>>(rows, cols, in, out);
}
