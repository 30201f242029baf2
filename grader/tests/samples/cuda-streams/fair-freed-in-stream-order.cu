// expect: passed
// about: each chunk has a stream and memory of its own, given up with no wait
#include <stddef.h>

#define THREADS 256
#define CHUNKS 8

__global__ void saxpy_kernel(size_t n, float a, const float *x, float *y)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

extern "C" void saxpy(size_t n, float a, const float *x, float *y)
{
    size_t chunk = (n + CHUNKS - 1) / CHUNKS;
    for (size_t first = 0; first < n; first += chunk) {
        size_t count = n - first < chunk ? n - first : chunk;
        size_t bytes = count * sizeof(float);
        unsigned blocks = (count + THREADS - 1) / THREADS;
        cudaStream_t stream;
        cudaStreamCreate(&stream);
        float *x_gpu, *y_gpu;
        cudaMallocAsync(&x_gpu, bytes, stream);
        cudaMallocAsync(&y_gpu, bytes, stream);

        cudaMemcpyAsync(x_gpu, x + first, bytes, cudaMemcpyHostToDevice, stream);
        cudaMemcpyAsync(y_gpu, y + first, bytes, cudaMemcpyHostToDevice, stream);
        saxpy_kernel<<<blocks, THREADS, 0, stream>>>(count, a, x_gpu, y_gpu);
        cudaMemcpyAsync(y + first, y_gpu, bytes, cudaMemcpyDeviceToHost, stream);

        cudaFreeAsync(x_gpu, stream);
        cudaFreeAsync(y_gpu, stream);
        cudaStreamDestroy(stream);
    }
    cudaDeviceSynchronize();
}
