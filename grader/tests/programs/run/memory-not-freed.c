// expect: clean
// prints: ^sum 4950$
// never: not checked
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    int *values = malloc(100 * sizeof *values), sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < 100; i++)
        sum += values[i] = i;
    printf("sum %d\n", sum);
    exit(0);
}
