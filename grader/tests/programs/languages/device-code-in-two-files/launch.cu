__device__ int square(int x);

__global__ void fill(int *values)
{
    values[threadIdx.x] = square(threadIdx.x);
}

extern "C" int last_square(int n)
{
    int *values, last;
    cudaMalloc(&values, n * sizeof *values);
    fill<<<1, n>>>(values);
    cudaMemcpy(&last, values + n - 1, sizeof last, cudaMemcpyDeviceToHost);
    cudaFree(values);
    return last;
}
