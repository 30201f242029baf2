// expect: unsafe
// cause: not-initialised
#include <stdlib.h>

int main(void)
{
    unsigned *volatile counts = malloc(4 * sizeof *counts);
    for (int i = 0; i < 100; i++)
        counts[i % 4]++;
    return counts[3] != 25;
}
