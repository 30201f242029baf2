// expect: unsafe
// cause: out-of-bounds
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    float *x = calloc(100, sizeof *x);
    #pragma acc parallel loop copy(x[0:100 * sizeof *x]) // here
    for (int i = 0; i < 100; i++)
        x[i] = i;
    printf("%g\n", x[9]);
}
