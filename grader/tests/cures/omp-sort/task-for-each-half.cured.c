// Short runs are sorted without tasks.
#include <stdlib.h>
#include <string.h>

static void merge_sort(int n, float *values, float *spare)
{
    if (n < 2)
        return;
    int half = n / 2, left = 0, right = half, filled = 0;
    if (n < 4000) {
        merge_sort(half, values, spare);
        merge_sort(n - half, values + half, spare + half);
    } else {
#pragma omp task
        merge_sort(half, values, spare);
#pragma omp task
        merge_sort(n - half, values + half, spare + half);
#pragma omp taskwait
    }
    while (left < half && right < n)
        spare[filled++] = values[left] <= values[right] ? values[left++] : values[right++];
    while (left < half)
        spare[filled++] = values[left++];
    memcpy(values, spare, filled * sizeof *values);
}

void sort(int n, float *values)
{
    float *spare = malloc(n * sizeof *spare);
#pragma omp parallel
#pragma omp single
    merge_sort(n, values, spare);
    free(spare);
}
