// expect: clean
// options: --emulate
// about: declared variables, routines in another file, and a structure with attached members
#include "field.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    Field field = {64, calloc(64, sizeof(double)), calloc(64, sizeof(double))};
    field.now[32] = 1;
    rate = 0.25;
    weights[0] = weights[2] = 1;
    weights[1] = 2;
    #pragma acc update device(rate, weights)
    field_enter(&field);
    for (int step = 0; step < 10; step++)
        field_step(&field);
    #pragma acc wait
    double sums[4], *now = field.now;
    #pragma acc parallel loop gang present(now[0:64]) copyout(sums)
    for (int row = 0; row < 4; row++)
        sums[row] = row_sum(now + 16 * row, 16);
    field_exit(&field);
    printf("%g %g\n", field.now[32], sums[1] + sums[2]);
    int is_right = sums[1] + sums[2] > 0.999 && field.now == now;
    free(field.now);
    free(field.next);
    return !is_right;
}
