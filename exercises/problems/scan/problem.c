/*
 * The running totals of an array of counts. Integers add exactly in any order, so there is no
 * tolerance. No count is 0, so a dropped one always shows.
 */
#include "problem.h"

#define LARGEST_COUNT 7 /* the total of 300 million still fits an int */

enum { IN, OUT };

/* The last two need a third level of totals, with blocks of 256 and of 1024. The totals of the
 * first of them fill three blocks, so that a carry must be carried on. */
static const long cases[][SL_MOST_SIZES] = {
    {1}, {2}, {3}, {7}, {31}, {33}, {256}, {257}, {1021}, {1031}, {4099}, {132101}, {1100009}, {0},
};

static void describe(SlCase *c)
{
    long n = c->size[0];
    c->array[IN] = (SlArray){"in", SL_INT, SL_IN, .cols = n};
    c->array[OUT] = (SlArray){"out", SL_INT, SL_OUT, .cols = n};
    c->bytes = 2.0 * sizeof(int) * (double)n;
    c->flops = (double)n;
    c->items = n;
}

static void generate(SlCase *c, SlRandom *random)
{
    sl_fill_levels(&c->array[IN], random, 1, 1, LARGEST_COUNT);
}

static void serial(const SlCase *c)
{
    const int *in = c->array[IN].data;
    int *out = c->array[OUT].data;
    int total = 0;
    for (long i = 0; i < c->items; i++) {
        total += in[i];
        out[i] = total;
    }
}

const SlProblem sl_problem = {
    .interface = SL_PROBLEM_INTERFACE,
    .size_names = {"n"},
    .cases = cases,
    .describe = describe,
    .generate = generate,
    .serial = serial,
};
