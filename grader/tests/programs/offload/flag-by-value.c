// expect: unsafe
// cause: not-copied-back
// says: own copy of `found`
#include <stdio.h>

int found;

int main(void)
{
    int values[100] = {[42] = 1};
    #pragma omp target teams distribute parallel for
    for (int i = 0; i < 100; i++)
        if (values[i])
            found = 1; // here
    printf("%d\n", found);
}
