// expect: unsafe
// about: x and y share one allocation, but each is freed as if it had its own

#define THREADS 256

__global__ void saxpy_kernel(size_t n, float a, const float *x, float *y)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

extern "C" void saxpy(size_t n, float a, const float *x, float *y)
{
    size_t bytes = n * sizeof(float);
    float *x_gpu;
    cudaMalloc(&x_gpu, 2 * bytes);
    float *y_gpu = x_gpu + n;

    cudaMemcpy(x_gpu, x, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(y_gpu, y, bytes, cudaMemcpyHostToDevice);
    saxpy_kernel<<<(n + THREADS - 1) / THREADS, THREADS>>>(n, a, x_gpu, y_gpu);
    cudaMemcpy(y, y_gpu, bytes, cudaMemcpyDeviceToHost);

    cudaFree(y_gpu);
    cudaFree(x_gpu);
}
