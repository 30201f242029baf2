// expect: wrong
// cause: tail-missing
// about: the size of a chunk is rounded down, so the remainder is never done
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
   float *gx, *gy;
   cudaMalloc(&gx, n * sizeof(float));
   cudaMalloc(&gy, n * sizeof(float));
   cudaStream_t st[CHUNKS];
   for (int s = 0; s < CHUNKS; s++) cudaStreamCreate(&st[s]);
   size_t chunk = n < CHUNKS ? 1 : n / CHUNKS;
   for (int s = 0; s < CHUNKS; s++) {
      size_t off = s * chunk;
      if (off >= n) break;
      size_t cnt = n - off < chunk ? n - off : chunk;
      cudaMemcpyAsync(gx + off, x + off, cnt * sizeof(float), cudaMemcpyHostToDevice, st[s]);
      cudaMemcpyAsync(gy + off, y + off, cnt * sizeof(float), cudaMemcpyHostToDevice, st[s]);
      saxpy_kernel<<<(cnt + THREADS - 1) / THREADS, THREADS, 0, st[s]>>>(cnt, a, gx + off, gy + off);
      cudaMemcpyAsync(y + off, gy + off, cnt * sizeof(float), cudaMemcpyDeviceToHost, st[s]);
   }
   for (int s = 0; s < CHUNKS; s++) {
      cudaStreamSynchronize(st[s]);
      cudaStreamDestroy(st[s]);
   }
   cudaFree(gx);
   cudaFree(gy);
}
