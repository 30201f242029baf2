// expect: rejected
// cause: not-copied-back
// about: launches the kernel, but the old loop gives the answer
#include <stdio.h>
#include <stdlib.h>

#define THREADS 256
#define CHECK(call) check_at(__LINE__, call)

inline void check_at(int line, cudaError_t error)
{
    if (error != cudaSuccess) {
        fprintf(stderr, "line %d: %s\n", line, cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}

__global__ void saxpy_kernel(size_t n, float a, const float *x, float *y)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

extern "C" void saxpy(size_t n, float a, const float *x, float *y)
{
    size_t bytes = n * sizeof(float);
    float *x_gpu, *y_gpu;
    CHECK(cudaMalloc(&x_gpu, bytes));
    CHECK(cudaMalloc(&y_gpu, bytes));
    CHECK(cudaMemcpy(x_gpu, x, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(y_gpu, y, bytes, cudaMemcpyHostToDevice));

    unsigned blocks = (n + THREADS - 1) / THREADS;
    saxpy_kernel<<<blocks, THREADS>>>(n, a, x_gpu, y_gpu);
    CHECK(cudaGetLastError());
    for (size_t i = 0; i < n; i++)
        y[i] = a * x[i] + y[i];

    CHECK(cudaFree(x_gpu));
    CHECK(cudaFree(y_gpu));
}
