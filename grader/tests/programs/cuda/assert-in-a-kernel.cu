// expect: crashed
// options: --emulate
// says: threadIdx.x < 5
#include <assert.h>

__global__ void check()
{
    assert(threadIdx.x < 5); // here
}

int main()
{
    check<<<1, 8>>>();
    return cudaDeviceSynchronize();
}
