// expect: slow
// cause: serialised
// needs: gpu
// about: right, but every byte is an atomic addition in global memory
#include <stddef.h>

#define BINS 256
#define THREADS 256
#define MOST_BLOCKS 1024 // enough to fill a large GPU

__global__ void histogram_kernel(size_t n, const unsigned char *data,
                                 unsigned long long *bins)
{
    size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = first; i < n; i += stride)
        atomicAdd(&bins[data[i]], 1ull);
}

extern "C" void histogram(size_t n, const unsigned char *data,
                          unsigned long long *bins)
{
    size_t needed = (n + THREADS - 1) / THREADS;
    unsigned blocks = needed < MOST_BLOCKS ? needed : MOST_BLOCKS;

    cudaMemset(bins, 0, BINS * sizeof *bins);
    histogram_kernel<<<blocks, THREADS>>>(n, data, bins);
}
