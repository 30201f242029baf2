#pragma once

typedef struct {
    int size;
    double *now, *next;
} Grid;

void grid_step(Grid *grid);
double grid_total(const Grid *grid);
