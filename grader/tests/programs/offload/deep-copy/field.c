#include "field.h"

double rate, weights[3];

#pragma acc routine seq
double blend(const double *around)
{
    return rate * (weights[0] * around[-1] + weights[1] * around[0] + weights[2] * around[1]);
}

#pragma acc routine vector
double row_sum(const double *row, int n)
{
    double sum = 0;
    #pragma acc loop vector reduction(+:sum)
    for (int i = 0; i < n; i++)
        sum += row[i];
    return sum;
}

void field_enter(Field *field)
{
    #pragma acc enter data copyin(field[0:1])
    #pragma acc enter data copyin(field->now[0:field->n], field->next[0:field->n])
}

void field_exit(Field *field)
{
    #pragma acc exit data copyout(field->now[0:field->n]) delete(field->next[0:field->n])
    #pragma acc exit data copyout(field[0:1])
}

void field_step(Field *field)
{
    #pragma acc parallel loop present(field[0:1]) async(1)
    for (int i = 1; i < field->n - 1; i++)
        field->next[i] = blend(&field->now[i]);
    #pragma acc parallel loop present(field[0:1]) async(1)
    for (int i = 1; i < field->n - 1; i++)
        field->now[i] = field->next[i];
}
