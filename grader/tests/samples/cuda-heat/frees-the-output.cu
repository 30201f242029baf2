// expect: unsafe
// about: after an odd number of swaps, the pointer that it frees is `out`

__global__ void step_kernel(int rows, int cols, const float *now, float *next)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= rows || col >= cols)
        return;

    int i = row * cols + col;
    if (row == 0 || row == rows - 1 || col == 0 || col == cols - 1)
        next[i] = now[i];
    else
        next[i] = 0.25f * (now[i - cols] + now[i + cols] +
                           now[i - 1] + now[i + 1]);
}

extern "C" void heat(int rows, int cols, int steps, const float *in, float *out)
{
    dim3 threads(32, 8);
    dim3 blocks((cols + threads.x - 1) / threads.x,
                (rows + threads.y - 1) / threads.y);

    float *spare;
    cudaMalloc(&spare, (size_t)rows * cols * sizeof(float));
    size_t bytes = (size_t)rows * cols * sizeof(float);
    float *now = out;
    cudaMemcpy(now, in, bytes, cudaMemcpyDeviceToDevice);
    for (int step = 0; step < steps; step++) {
        step_kernel<<<blocks, threads>>>(rows, cols, now, spare);
        float *old = now;
        now = spare;
        spare = old;
    }
    if (now != out)
        cudaMemcpy(out, now, bytes, cudaMemcpyDeviceToDevice);

    cudaFree(spare);
}
