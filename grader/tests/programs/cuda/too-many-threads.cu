// expect: unavailable
// options: --emulate
// says: 1073741824 threads: its limit is 268435456.*Lower the size that sets the grid
__global__ void idle() {}

int main()
{
    idle<<<1 << 22, 256>>>(); // here
}
