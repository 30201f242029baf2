// expect: slow
// cause: low-reuse
// needs: gpu
// about: right, but each round of doubling goes through all of global memory
#include <cuda_runtime.h>

#define THREADS 256

__global__ void add_left(size_t n, size_t reach, const int *from, int *to)
{
    size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (i < n)
        to[i] = from[i] + (i >= reach ? from[i - reach] : 0);
}

extern "C" void scan(size_t n, const int *in, int *out)
{
    unsigned blocks = (n + THREADS - 1) / THREADS;
    int *spare;
    cudaMalloc(&spare, n * sizeof(int));

    int *now = out, *next = spare;
    add_left<<<blocks, THREADS>>>(n, 1, in, now);
    for (size_t reach = 2; reach < n; reach *= 2) {
        add_left<<<blocks, THREADS>>>(n, reach, now, next);
        int *old = now;
        now = next;
        next = old;
    }
    if (now != out)
        cudaMemcpy(out, now, n * sizeof(int), cudaMemcpyDeviceToDevice);
    cudaFree(spare);
}
