// expect: slow
// cause: low-occupancy|uncoalesced
// needs: gpu
// about: right, but a thread walks along a whole row, as on a CPU
__global__ void step_kernel(int rows, int cols, const float *now, float *next)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;

    for (int col = 0; col < cols; col++) {
        int i = row * cols + col;
        if (row == 0 || row == rows - 1 || col == 0 || col == cols - 1)
            next[i] = now[i];
        else
            next[i] = 0.25f * (now[i - cols] + now[i + cols] +
                               now[i - 1] + now[i + 1]);
    }
}

extern "C" void heat(int rows, int cols, int steps, const float *in, float *out)
{
    int threads = 256;
    int blocks = (rows + threads - 1) / threads;
    float *spare;
    cudaMalloc(&spare, (size_t)rows * cols * sizeof(float));

    // The two grids take turns, in such a way that the last step writes `out`.
    const float *now = in;
    for (int left = steps; left > 0; left--) {
        float *next = left % 2 == 1 ? out : spare;
        step_kernel<<<blocks, threads>>>(rows, cols, now, next);
        now = next;
    }
    cudaFree(spare);
}
