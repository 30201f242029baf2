// expect: wrong
// about: the carry holds only the last tile
#include <stddef.h>

#define THREADS 256
#define MOST_BLOCKS 1024 // enough to fill a large GPU

__device__ int totals[MOST_BLOCKS]; // one for each section
__device__ int scan_range(const int *in, int *out, size_t first, size_t end)
{
    __shared__ int tile[THREADS];
    unsigned t = threadIdx.x;
    int carry = 0; // the total of the tiles so far

    for (size_t start = first; start < end; start += THREADS) {
        size_t i = start + t;
        tile[t] = i < end ? in[i] : 0;
        __syncthreads();

        for (unsigned reach = 1; reach < THREADS; reach *= 2) {
            int left = t >= reach ? tile[t - reach] : 0;
            __syncthreads(); // all read before any writes
            tile[t] += left;
            __syncthreads();
        }

        if (i < end)
            out[i] = carry + tile[t];
        carry = tile[THREADS - 1];
        __syncthreads(); // all read the total before the next tile comes
    }
    return carry;
}

__global__ void scan_sections(size_t n, size_t length, const int *in, int *out)
{
    size_t first = blockIdx.x * length;
    int total = scan_range(in, out, first, min(first + length, n));
    if (threadIdx.x == 0)
        totals[blockIdx.x] = total;
}

__global__ void scan_totals(unsigned sections)
{
    scan_range(totals, totals, 0, sections);
}

__global__ void add_totals(size_t n, size_t length, int *out)
{
    if (blockIdx.x == 0)
        return;
    int before = totals[blockIdx.x - 1];
    size_t first = blockIdx.x * length;
    size_t end = min(first + length, n);
    for (size_t i = first + threadIdx.x; i < end; i += THREADS)
        out[i] += before;
}

extern "C" void scan(size_t n, const int *in, int *out)
{
    size_t tiles = (n + THREADS - 1) / THREADS;
    size_t length = (tiles + MOST_BLOCKS - 1) / MOST_BLOCKS * THREADS;
    unsigned sections = (n + length - 1) / length;
    scan_sections<<<sections, THREADS>>>(n, length, in, out);
    scan_totals<<<1, THREADS>>>(sections);
    add_totals<<<sections, THREADS>>>(n, length, out);
}
