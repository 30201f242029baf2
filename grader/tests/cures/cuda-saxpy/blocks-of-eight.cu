// cause: low-occupancy
// about: a block fills a quarter of a warp
#include <stddef.h>

__global__ void kernel(size_t first, size_t n, float a, const float *x, float *y)
{
    size_t i = first + (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i];
}

extern "C" void saxpy(size_t n, float a, const float *x, float *y)
{
    kernel<<<(n + 7) / 8, 8>>>(0, n, a, x, y);
}
