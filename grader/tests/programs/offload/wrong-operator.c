// expect: unsafe
// says: computes a maximum in `largest`
#include <math.h>
#include <stdio.h>

int main(void)
{
    double values[100], largest = 0;
    for (int i = 0; i < 100; i++)
        values[i] = sin(i);
    #pragma acc parallel loop reduction(+:largest)
    for (int i = 0; i < 100; i++)
        largest = fmax(largest, values[i]);
    printf("%g\n", largest);
}
