/* How often each of the 256 values occurs in an array of bytes. */
#include "problem.h"

#include <string.h>

#define BINS 256

/* At these sizes nearly all bytes are alike, so that a count passes what a short can hold, and the
 * count of one among thousands of threads passes what a byte can. */
#define LOPSIDED 200003
#define LARGE_LOPSIDED 4200007

enum { DATA, COUNTS };

static const long cases[][SL_MOST_SIZES] = {
    {1}, {2}, {7}, {31}, {257}, {1009}, {4096}, {65537}, {LOPSIDED}, {1000003}, {LARGE_LOPSIDED},
    {0},
};

static void describe(SlCase *c)
{
    long n = c->size[0];
    c->array[DATA] = (SlArray){"data", SL_BYTE, SL_IN, .cols = n};
    c->array[COUNTS] = (SlArray){"bins", SL_UINT64, SL_OUT, .cols = BINS};
    c->bytes = (double)n;
    c->items = n;
}

static void generate(SlCase *c, SlRandom *random)
{
    sl_fill_levels(&c->array[DATA], random, 0, 1, BINS);
    if (c->size[0] == LOPSIDED || c->size[0] == LARGE_LOPSIDED)
        memset(c->array[DATA].data, (int)sl_uniform(random, 0, BINS), (size_t)c->size[0] - 1000);
}

static void serial(const SlCase *c)
{
    const unsigned char *data = c->array[DATA].data;
    unsigned long long *bins = c->array[COUNTS].data;
    long n = c->items;
    memset(bins, 0, BINS * sizeof *bins);
    for (long i = 0; i < n; i++)
        bins[data[i]]++;
}

const SlProblem sl_problem = {
    .interface = SL_PROBLEM_INTERFACE,
    .size_names = {"n"},
    .cases = cases,
    .describe = describe,
    .generate = generate,
    .serial = serial,
};
