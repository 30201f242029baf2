// cause: divergence
// about: the lanes of a warp take turns
#include <stddef.h>

__global__ void kernel(size_t n, float a, const float *x, float *y)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    switch (i % 16) {
#define CASE(k) case k: y[i - i % 16 + k] += a * x[i - i % 16 + k]; __threadfence_block(); break;
        CASE(0) CASE(1) CASE(2) CASE(3) CASE(4) CASE(5) CASE(6) CASE(7)
        CASE(8) CASE(9) CASE(10) CASE(11) CASE(12) CASE(13) CASE(14) CASE(15)
    }
}

extern "C" void saxpy(size_t n, float a, const float *x, float *y)
{
    kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}
