// expect: unavailable
// options: --emulate
// says: Thrust .`set_union`
#include <thrust/set_operations.h>

int main()
{
    int a[] = {1}, b[] = {2}, both[2];
    thrust::set_union(a, a + 1, b, b + 1, both);
}
