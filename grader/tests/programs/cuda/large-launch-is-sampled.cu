// expect: clean
// options: --emulate
// says: races in every block
__global__ void count(int *x)
{
    x[blockIdx.x * 256 + threadIdx.x] = threadIdx.x;
}

int main()
{
    int *x, last;
    cudaMalloc(&x, sizeof *x << 23);
    count<<<1 << 15, 256>>>(x);
    cudaMemcpy(&last, x + (1 << 23) - 1, sizeof last, cudaMemcpyDeviceToHost);
    return last != 255;
}
