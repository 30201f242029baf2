// One launch of the named kernel, with so many blocks. It prints its peak memory in megabytes.
#include <stdio.h>
#include <sys/resource.h>
#include <vector>

constexpr int THREADS = 256;

__device__ size_t place()
{
    return (size_t)blockIdx.x * THREADS + threadIdx.x;
}

__global__ void update(const double *x, double *y)
{
    y[place()] += 2 * x[place()];
}

__global__ void scatter(const double *x, double *y)
{
    y[place() * 2654435761 % (gridDim.x * THREADS)] = x[place()];
}

__global__ void shuffles(const double *x, double *y)
{
    double sum = x[place()];
    for (int half = 16; half > 0; half /= 2)
        sum += __shfl_down_sync(~0U, sum, half);
    if (threadIdx.x % 32 == 0)
        atomicAdd(y, sum);
}

__global__ void barriers(const double *x, double *y)
{
    __shared__ double sums[THREADS];
    sums[threadIdx.x] = x[place()];
    for (int half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        atomicAdd(y, sums[0]);
}

int main(int, char **argv)
{
    const struct {
        const char *name;
        void (*kernel)(const double *, double *);
    } kernels[] = {
        {"update", update}, {"scatter", scatter}, {"shuffles", shuffles}, {"barriers", barriers}};
    int blocks = atoi(argv[2]);
    std::vector<double> host((size_t)blocks * THREADS, 1);
    size_t bytes = host.size() * sizeof(double);
    double *x, *y, sum = 0;
    cudaMalloc(&x, bytes);
    cudaMalloc(&y, bytes);
    cudaMemcpy(x, host.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemset(y, 0, bytes);
    for (auto each : kernels)
        if (strcmp(each.name, argv[1]) == 0)
            each.kernel<<<blocks, THREADS>>>(x, y);
    cudaMemcpy(host.data(), y, bytes, cudaMemcpyDeviceToHost);
    for (double value : host)
        sum += value;
    rusage used;
    getrusage(RUSAGE_SELF, &used);
    printf("peak %ld\n", used.ru_maxrss * 1024 / 1000000);
    return sum < host.size();
}
