// expect: wrong
// cause: not-initialised
// says: sets only 1024
// about: the memset takes the bins for 32-bit numbers
#include <stddef.h>

typedef unsigned long long u64;
__global__ void count_bytes(size_t n, const unsigned char *data, u64 *bins)
{
  __shared__ unsigned local[256];
  const int t = threadIdx.x;
  local[t] = 0;
  __syncthreads();
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&local[data[i]], 1u);
  __syncthreads();
  if (local[t]) atomicAdd(&bins[t], (u64)local[t]);
}

extern "C" void histogram(size_t n, const unsigned char *data, unsigned long long *bins)
{
  cudaMemset(bins, 0, 256 * sizeof(unsigned));
  count_bytes<<<512, 256>>>(n, data, bins);
}
