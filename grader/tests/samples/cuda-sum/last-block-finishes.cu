// expect: passed|slow
// cause: low-occupancy
// about: blocks store partial sums, fence and take a ticket; the last one adds them up and resets the counter
#define THREADS 128
#define BLOCKS 64

__device__ unsigned tickets;
__device__ float partial[BLOCKS];

__device__ float block_sum(float v)
{
    __shared__ float cache[THREADS];
    int t = threadIdx.x;
    cache[t] = v;
    __syncthreads();
    for (int half = THREADS / 2; half >= 32; half /= 2) {
        if (t < half)
            cache[t] += cache[t + half];
        __syncthreads();
    }
    if (t < 32)
        for (int half = 16; half > 0; half /= 2) {
            if (t < half)
                cache[t] += cache[t + half];
            __syncwarp();
        }
    __syncthreads();
    v = cache[0];
    __syncthreads();
    return v;
}

__global__ void sum_kernel(size_t n, const float *__restrict__ x, float *total)
{
    __shared__ bool is_last;
    float v = 0;
    for (size_t i = blockIdx.x * THREADS + threadIdx.x; i < n; i += gridDim.x * THREADS)
        v += __ldg(x + i);
    v = block_sum(v);
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = v;
        __threadfence();
        is_last = atomicInc(&tickets, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (!is_last)
        return;
    v = block_sum(threadIdx.x < gridDim.x ? partial[threadIdx.x] : 0);
    if (threadIdx.x == 0) {
        *total = v;
        tickets = 0;
    }
}

extern "C" void sum(size_t n, const float *x, float *total)
{
    sum_kernel<<<BLOCKS, THREADS>>>(n, x, total);
}
