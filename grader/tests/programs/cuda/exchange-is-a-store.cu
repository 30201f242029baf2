// expect: clean
// options: --emulate
__global__ void mark(int *last_block, int *seen)
{
    atomicExch(last_block, blockIdx.x);
    seen[blockIdx.x] = 1;
}

int main()
{
    int *last_block, *seen;
    cudaMalloc(&last_block, sizeof(int));
    cudaMalloc(&seen, 4 * sizeof(int));
    mark<<<4, 1>>>(last_block, seen);
    return cudaDeviceSynchronize();
}
