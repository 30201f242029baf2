// expect: unsafe
// about: a copied line frees x again in place of y, and no result is checked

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
    float *x_gpu, *y_gpu;
    cudaMalloc(&x_gpu, bytes);
    cudaMalloc(&y_gpu, bytes);

    // The kernel reads y as well as writing it, so y travels both ways.
    cudaMemcpy(x_gpu, x, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(y_gpu, y, bytes, cudaMemcpyHostToDevice);

    unsigned blocks = (n + THREADS - 1) / THREADS;
    saxpy_kernel<<<blocks, THREADS>>>(n, a, x_gpu, y_gpu);

    // This copy waits for the kernel.
    cudaMemcpy(y, y_gpu, bytes, cudaMemcpyDeviceToHost);

    cudaFree(x_gpu);
    cudaFree(x_gpu);
}
