// expect: unsafe
// cause: data-race
// says: offsets of all pointers
// about: every chunk is copied back from the start of the device array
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
    float *xg, *yg;
    cudaMalloc(&xg, n * sizeof(float));
    cudaMalloc(&yg, n * sizeof(float));
    cudaStream_t st[CHUNKS];
    for (int s = 0; s < CHUNKS; s++)
        cudaStreamCreate(&st[s]);

    size_t chunk = (n + CHUNKS - 1) / CHUNKS;
    int c = 0;
    for (size_t off = 0; off < n; off += chunk, c++) {
        size_t count = n - off < chunk ? n - off : chunk;
        size_t bytes = count * sizeof(float);
        unsigned blocks = (count + THREADS - 1) / THREADS;
        cudaMemcpyAsync(xg + off, x + off, bytes, cudaMemcpyHostToDevice, st[c]);
        cudaMemcpyAsync(yg + off, y + off, bytes, cudaMemcpyHostToDevice, st[c]);
        saxpy_kernel<<<blocks, THREADS, 0, st[c]>>>(count, a, xg + off, yg + off);
        cudaMemcpyAsync(y + off, yg, bytes, cudaMemcpyDeviceToHost, st[c]);
    }

    for (int s = 0; s < CHUNKS; s++) {
        cudaStreamSynchronize(st[s]);
        cudaStreamDestroy(st[s]);
    }
    cudaFree(xg);
    cudaFree(yg);
}
