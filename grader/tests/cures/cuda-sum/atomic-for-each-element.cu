// cause: serialised
// about: every element is added to the total at once
#include <stddef.h>

__global__ void kernel(size_t n, const float *x, float *total)
{
    __shared__ float part[256];
    float mine = 0;
    for (size_t i = (size_t)blockIdx.x * 256 + threadIdx.x; i < n; i += (size_t)gridDim.x * 256)
        atomicAdd(total, x[i]);
    part[threadIdx.x] = mine;
    for (int half = 128; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            part[threadIdx.x] += part[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        atomicAdd(total, part[0]);
}

extern "C" void sum(size_t n, const float *x, float *total)
{
    size_t blocks = (n + 255) / 256;
    cudaMemset(total, 0, sizeof *total);
    kernel<<<blocks < 1024 ? blocks : 1024, 256>>>(n, x, total);
}
