// expect: clean
#include <math.h>
#include <stdio.h>

int main(void)
{
    printf("The sun has %g kg, and the limit is %f.\n", 2e30, INFINITY);
}
