#include "grid.h"

void grid_step(Grid *grid)
{
#pragma omp parallel for
    for (int i = 1; i < grid->size - 1; i++)
        grid->next[i] = (grid->now[i - 1] + grid->now[i + 1]) / 2;
    double *old = grid->now;
    grid->now = grid->next;
    grid->next = old;
}

double grid_total(const Grid *grid)
{
    double total = 0;
#pragma omp parallel for
    for (int i = 0; i < grid->size; i++)
        total += grid->now[i]; // here
    return total;
}
