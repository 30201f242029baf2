// cause: uncoalesced
// about: each thread has 32 neighbouring elements
#include <stddef.h>

__global__ void kernel(size_t n, float a, const float *x, float *y)
{
    for (int k = 0; k < 32; k++) {
        size_t i = (size_t)blockIdx.x * 8192 + threadIdx.x * 32 + k;
        if (i < n)
            y[i] += a * x[i];
    }
}

extern "C" void saxpy(size_t n, float a, const float *x, float *y)
{
    kernel<<<(n + 8191) / 8192, 256>>>(n, a, x, y);
}
