// expect: wrong
// about: an exhausted half counts as 9999
#include <stdlib.h>
#include <string.h>
#define SMALLEST_SHARED 4000
static void merge(int n, int half, float *values, float *spare)
{
    int left = 0, right = half, filled = 0;
    while (filled < n) {
        float one = left < half ? values[left] : 9999;
        float other = right < n ? values[right] : 9999;
        spare[filled++] = one <= other ? one : other;
        one <= other ? left++ : right++;
    }
    memcpy(values, spare, filled * sizeof *values);
}

static void merge_sort(int n, float *values, float *spare)
{
    if (n < 2)
        return;
    int half = n / 2;
    if (n < SMALLEST_SHARED) {
        merge_sort(half, values, spare);
        merge_sort(n - half, values + half, spare + half);
    } else {
        #pragma omp task
        merge_sort(half, values, spare);
        #pragma omp task
        merge_sort(n - half, values + half, spare + half);
        #pragma omp taskwait
    }
    merge(n, half, values, spare);
}

void sort(int n, float *values)
{
    float *spare = malloc(n * sizeof *spare);
    if (!spare)
        abort();
    #pragma omp parallel
    #pragma omp single
    merge_sort(n, values, spare);

    free(spare);
}
