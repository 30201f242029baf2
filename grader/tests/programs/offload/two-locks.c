// expect: unsafe
// cause: data-race
// says: different locks
#include <stdio.h>

int main(void)
{
    int total = 0;
    #pragma omp target parallel for map(total)
    for (int i = 0; i < 100; i++) {
        #pragma omp critical(up)
        total += 3;
        #pragma omp critical(down)
        total -= 1;
    }
    printf("%d\n", total);
}
