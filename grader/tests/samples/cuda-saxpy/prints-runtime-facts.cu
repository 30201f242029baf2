// expect: passed|slow
// about: right, and on its first call prints limits, error codes and warp results that every GPU should share
#include <stdio.h>

#define SHOW(call) show(#call, call)
#define LIMIT(field) printf(#field ": %ld\n", (long)device.field)
#define ROW(expression) out[rows++ * 32 + lane] = (expression)
#define ALL 0xffffffffu
#define ROWS 20

__constant__ int table[4];

static void show(const char *call, cudaError_t error)
{
    printf("%.60s: %d %d\n", call, error, cudaGetLastError());
}

static void show_limits()
{
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    LIMIT(warpSize);
    LIMIT(maxThreadsPerBlock);
    LIMIT(sharedMemPerBlock);
    LIMIT(totalConstMem);
    for (int i = 0; i < 3; i++)
        printf("axis %d: %d %d\n", i, device.maxThreadsDim[i], device.maxGridSize[i]);
    printf("alignments: %zu %zu %zu %zu %zu\n", alignof(float2), alignof(float3), alignof(float4),
           alignof(uchar4), alignof(double2));
    const int codes[] = {0, 1, 2, 9, 12, 13, 21, 101, 400, 700, 712, 713};
    for (int code : codes)
        printf("%s: %s\n", cudaGetErrorName((cudaError_t)code), cudaGetErrorString((cudaError_t)code));
}

static void show_memory_errors(char *d)
{
    char h[64] = {0}, *p;
    SHOW(cudaMalloc(&p, 0));
    SHOW(cudaMalloc(&p, (size_t)1 << 50));
    SHOW(cudaFreeHost(d));
    SHOW(cudaHostUnregister(h));
    SHOW(cudaMemset(h, 0, 4));
    SHOW(cudaMemset(d, 0, 1 << 30));
    SHOW(cudaMemcpy(NULL, h, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(NULL, h, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d + ROWS * 128 - 4, h, 8, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(h, d, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d, h, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(d, h, 4, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(h, d, 4, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(d, d + 8, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d, d + 8, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(h, h + 8, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(d, h, 4, cudaMemcpyDefault));
    SHOW(cudaMemcpy(d, h, 4, (cudaMemcpyKind)7));
    SHOW(cudaMemcpy2D(d, 4, h, 8, 8, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpyToSymbol(table, h, 16));
    SHOW(cudaMemcpyToSymbol(table, h, 20));
    SHOW(cudaMemcpyToSymbol(h, h, 4));
}

static void show_other_errors()
{
    cudaEvent_t recorded, fresh;
    float milliseconds;
    cudaEventCreate(&recorded);
    cudaEventCreate(&fresh);
    cudaEventRecord(recorded);
    cudaEventSynchronize(recorded);
    SHOW(cudaEventQuery(fresh));
    SHOW(cudaEventElapsedTime(&milliseconds, recorded, fresh));
    SHOW(cudaSetDevice(99));
    cudaSetDevice(99);
    cudaDeviceSynchronize();
    int peeked = cudaPeekAtLastError(), first = cudaGetLastError(), second = cudaGetLastError();
    printf("an error stays until it is read: %d %d %d\n", peeked, first, second);
}

__global__ void warp_facts(int *out)
{
    int lane = threadIdx.x, rows = 0;
    ROW(__shfl_sync(ALL, lane, 37));
    ROW(__shfl_sync(ALL, lane, lane - 1));
    ROW(__shfl_sync(ALL, lane, 11, 8));
    ROW(__shfl_up_sync(ALL, lane, 3));
    ROW(__shfl_up_sync(ALL, lane, 3, 8));
    ROW(__shfl_down_sync(ALL, lane, 5));
    ROW(__shfl_down_sync(ALL, lane, 5, 16));
    ROW(__shfl_down_sync(ALL, lane, 32));
    ROW(__shfl_down_sync(ALL, lane, 33));
    ROW(__shfl_xor_sync(ALL, lane, 5));
    ROW(__shfl_xor_sync(ALL, lane, 8, 8));
    ROW((int)__shfl_down_sync(ALL, lane + 0.5, 1));
    ROW(__popc(__ballot_sync(ALL, lane % 3 == 0)));
    ROW(__any_sync(ALL, lane == 7) + 2 * __all_sync(ALL, lane < 31));
    ROW(__syncthreads_count(lane < 5) + __syncthreads_and(lane) + __syncthreads_or(lane));
    ROW(__float2int_rn(lane / 2.0f) + __clz(lane) + __ffs(lane) + (__brev(lane) >> 27));
    ROW(min(lane - 9, 4u) + max(lane, 3));
    ROW(lane);
    atomicInc((unsigned *)&out[(rows - 1) * 32 + lane], 9);
    ROW(lane);
    atomicDec((unsigned *)&out[(rows - 1) * 32 + lane], 9);
    ROW(0);
    if (lane < 20)
        out[(rows - 1) * 32 + lane] = __popc(__ballot_sync(ALL, 1));
}

static void show_warp_facts(int *d)
{
    int h[ROWS * 32];
    warp_facts<<<1, 32>>>(d);
    cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
    for (int row = 0; row < ROWS; row++) {
        printf("row %d:", row);
        for (int lane = 0; lane < 32; lane++)
            printf(" %d", h[row * 32 + lane]);
        printf("\n");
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
    static int *d;
    if (!d && n == 1) {
        cudaMalloc(&d, ROWS * 32 * sizeof *d);
        show_limits();
        show_warp_facts(d);
        show_other_errors();
        show_memory_errors((char *)d);
        printf("done\n");
    }
    saxpy_kernel<<<(n + 255) / 256, 256>>>(n, a, x, y);
}
