// expect: passed
// about: kernels in the default stream, copies in a non-blocking one, and
// events between them
#include <stddef.h>

__global__ void update(size_t n, float a, const float *x, float *y)
{
    for (size_t i = blockIdx.x * 128 + threadIdx.x; i < n; i += gridDim.x * 128)
        y[i] += a * x[i];
}

extern "C" void saxpy(size_t n, float a, const float *x, float *y)
{
    float *dx, *dy;
    cudaMalloc(&dx, n * sizeof *dx);
    cudaMalloc(&dy, n * sizeof *dy);
    cudaStream_t in;
    cudaEvent_t arrived;
    cudaStreamCreateWithFlags(&in, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&arrived, cudaEventDisableTiming);

    for (int part = 0; part < 4; part++) {
        size_t at = n * part / 4, count = n * (part + 1) / 4 - at;
        size_t bytes = count * sizeof *x;
        cudaMemcpyAsync(dx + at, x + at, bytes, cudaMemcpyHostToDevice, in);
        cudaMemcpyAsync(dy + at, y + at, bytes, cudaMemcpyHostToDevice, in);
        cudaEventRecord(arrived, in);
        cudaStreamWaitEvent(0, arrived, 0);
        update<<<64, 128>>>(count, a, dx + at, dy + at);
        cudaMemcpyAsync(y + at, dy + at, bytes, cudaMemcpyDeviceToHost);
    }

    cudaDeviceSynchronize();
    cudaEventDestroy(arrived);
    cudaStreamDestroy(in);
    cudaFree(dx);
    cudaFree(dy);
}
