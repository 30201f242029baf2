// expect: unsafe
// cause: not-mapped
// says: follows an old pointer
#include <stdio.h>

int main(void)
{
    double first[10] = {0}, second[10] = {0};
    struct {
        double *now, *next;
    } grid = {first, second};
    #pragma acc data copyin(grid)
    #pragma acc data copy(grid.now[0:10], grid.next[0:10])
    for (int step = 0; step < 4; step++) {
        #pragma acc parallel loop present(grid)
        for (int i = 1; i < 9; i++)
            grid.next[i] = grid.now[i - 1] + grid.now[i + 1] + 1; // here
        double *spare = grid.now;
        grid.now = grid.next;
        grid.next = spare;
    }
    printf("%g\n", grid.now[4]);
}
