// expect: unsafe
// cause: not-mapped
// says: through a member of `all`
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double *x, *v;
} Particles;

int main(void)
{
    Particles all = {calloc(50, sizeof(double)), calloc(50, sizeof(double))};
    #pragma omp target data map(to: all) map(tofrom: all.x[0:50])
    #pragma omp target teams distribute parallel for
    for (int i = 0; i < 50; i++)
        all.x[i] += all.v[i]; // here
    printf("%g\n", all.x[0]);
}
