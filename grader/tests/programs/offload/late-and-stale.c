// expect: unsafe
// cause: not-mapped
// about: the host's change comes long after the region has begun to be skimmed
#include <stdio.h>

#define N 10000

static double u[N], source[N];

int main(void)
{
    #pragma acc data copy(u) copyin(source)
    for (int step = 0; step < 400; step++) {
        if (step == 395)
            source[7] = 1;
        #pragma acc parallel loop
        for (int i = 0; i < N; i++)
            u[i] += source[i]; // here
    }
    printf("%g\n", u[7]);
}
