// expect: unsafe
// cause: not-mapped
// says: GCC needs this clause, although nvc may guess it
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    double *x = calloc(50, sizeof(double));
    #pragma acc parallel loop
    for (int i = 0; i < 50; i++)
        x[i] = i; // here
    printf("%g\n", x[49]);
}
