// expect: unsafe
// cause: not-initialised
// options: --emulate
__global__ void claim(int *taken, int *is_first)
{
    is_first[blockIdx.x] = atomicExch(taken, 1) == 0; // here
}

int main()
{
    int *taken, *is_first;
    cudaMalloc(&taken, sizeof(int));
    cudaMalloc(&is_first, 4 * sizeof(int));
    claim<<<4, 1>>>(taken, is_first);
    return cudaDeviceSynchronize();
}
