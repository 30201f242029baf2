// expect: unsafe
// cause: not-initialised
#include <stdio.h>

int main(int argc, char **argv)
{
    double sum;
    for (int i = 0; i < argc; i++)
        sum += argv[i][0];
    printf("%g\n", sum);
}
