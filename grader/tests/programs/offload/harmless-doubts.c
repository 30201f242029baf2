// expect: clean
// quick: yes
// about: it copies unset edges back and never uses them, and clears a result before fetching it
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
    double *u = calloc(100, sizeof *u), *v = calloc(100, sizeof *v), t, sum = 0;
    clock_t start = clock();
    #pragma acc data copyin(u[0:100]) copyout(v[0:100])
    {
        #pragma acc parallel loop
        for (int i = 1; i < 99; i++) {
            t = u[i - 1] + u[i + 1];
            v[i] = t + 1;
        }
        for (int i = 1; i < 99; i++)
            v[i] = -1;
    }
    for (int i = 1; i < 99; i++)
        sum += v[i];
    printf("%g\ntime %ld\n", sum, (long)(clock() - start));
    return sum != 98;
}
