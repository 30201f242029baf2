/* Puts an array in ascending order. Values only move, so the answer is exact. */
#include "problem.h"

#include <stdlib.h>
#include <string.h>

/* At these sizes the values are not in general position. */
#define VERY_LARGE 31 /* larger than any number that might stand in for infinity */
#define MANY_TIES 257
#define DESCENDING 1009

static const long cases[][SL_MOST_SIZES] = {
    {1}, {2}, {3}, {7}, {VERY_LARGE}, {MANY_TIES}, {DESCENDING}, {4096}, {20011}, {100003}, {0},
};

static void describe(SlCase *c)
{
    long n = c->size[0];
    c->array[0] = (SlArray){"values", SL_FLOAT, SL_INOUT, .cols = n};
    c->bytes = 2.0 * sizeof(float) * (double)n;
}

static void generate(SlCase *c, SlRandom *random)
{
    long n = c->size[0];
    float *values = c->array[0].data;
    if (n == VERY_LARGE)
        sl_fill_uniform(&c->array[0], random, -1e37, 1e37);
    else if (n == MANY_TIES)
        sl_fill_levels(&c->array[0], random, -2.5, 1, 6);
    else if (n == DESCENDING)
        for (long i = 0; i < n; i++)
            values[i] = (float)((double)(n - i) + sl_uniform(random, 0, 1));
    else
        sl_fill_uniform(&c->array[0], random, -1000, 1000);
}

static void merge(long n, long half, float *values, float *spare)
{
    long left = 0;
    long right = half;
    long filled = 0;
    while (left < half && right < n)
        spare[filled++] = values[left] <= values[right] ? values[left++] : values[right++];
    while (left < half)
        spare[filled++] = values[left++];
    memcpy(values, spare, (size_t)filled * sizeof(float));
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes only log2(n) deep. */
static void merge_sort(long n, float *values, float *spare)
{
    if (n < 2)
        return;
    long half = n / 2;
    merge_sort(half, values, spare);
    merge_sort(n - half, values + half, spare + half);
    merge(n, half, values, spare);
}

static void serial(const SlCase *c)
{
    float *spare = malloc((size_t)c->size[0] * sizeof(float));
    merge_sort(c->size[0], c->array[0].data, spare);
    free(spare);
}

const SlProblem sl_problem = {
    .interface = SL_PROBLEM_INTERFACE,
    .size_names = {"n"},
    .cases = cases,
    .describe = describe,
    .generate = generate,
    .serial = serial,
};
