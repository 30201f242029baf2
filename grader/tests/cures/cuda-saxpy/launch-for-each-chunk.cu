// cause: overhead
// about: the host loops over small launches
#include <stddef.h>

__global__ void kernel(size_t first, size_t n, float a, const float *x, float *y)
{
    size_t i = first + (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i];
}

extern "C" void saxpy(size_t n, float a, const float *x, float *y)
{
    for (size_t first = 0; first < n; first += 16384)
        kernel<<<64, 256>>>(first, n, a, x, y);
}
