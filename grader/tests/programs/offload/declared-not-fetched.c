// expect: unsafe
// quick: yes
// cause: not-copied-back
#include <stdio.h>

#pragma omp declare target
int counts[4];
static void count(int i)
{
    #pragma omp atomic
    counts[i % 4]++;
}
#pragma omp end declare target

int main(void)
{
    #pragma omp target teams distribute parallel for
    for (int i = 0; i < 100; i++)
        count(i);
    printf("%d\n", counts[1]); // here
}
