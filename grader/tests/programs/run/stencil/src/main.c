// expect: unsafe
// cause: data-race
// says: of src/grid\.c
// quick: yes
#include <grid.h>
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    Grid grid;
    FILE *file = fopen("data/size.txt", "r");
    if (!file || fscanf(file, "%d", &grid.size) != 1)
        return 1;
    grid.now = calloc(grid.size, sizeof(double));
    grid.next = calloc(grid.size, sizeof(double));
    grid.now[grid.size / 2] = 1;
    for (int step = 0; step < STEPS; step++)
        grid_step(&grid);
    printf("total %g\n", grid_total(&grid));
}
