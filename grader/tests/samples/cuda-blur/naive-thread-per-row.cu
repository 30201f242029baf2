// expect: slow
// cause: low-occupancy|uncoalesced
// needs: gpu
// about: right, but a thread walks along a whole row, as on a CPU
__device__ void blur_pixel(int rows, int cols, const float *in, float *out,
                           int row, int col)
{
    float sum = 0.0f;
    int count = 0;
    for (int r = row - 1; r <= row + 1; r++) {
        for (int c = col - 1; c <= col + 1; c++) {
            if (r >= 0 && r < rows && c >= 0 && c < cols) {
                sum += in[r * cols + c];
                count++;
            }
        }
    }
    out[row * cols + col] = sum / count;
}

__global__ void blur_kernel(int rows, int cols, const float *in, float *out)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows)
        for (int col = 0; col < cols; col++)
            blur_pixel(rows, cols, in, out, row, col);
}

extern "C" void blur(int rows, int cols, const float *in, float *out)
{
    blur_kernel<<<(rows + 255) / 256, 256>>>(rows, cols, in, out);
}
