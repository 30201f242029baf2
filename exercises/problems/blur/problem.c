/* A box blur: each pixel becomes the mean of as much of its 3 x 3 square as lies in the image. */
#include "problem.h"

#include <float.h>

/* Pixels are multiples of 1/64 below 257. They sum exactly, so a running sum does not drift. */
#define STEPS_A_LEVEL 64
#define LEVELS 256

enum { ROWS, COLS };
enum { IN, OUT };

static const long cases[][SL_MOST_SIZES] = {
    {1, 1},   {1, 2},    {2, 1},    {3, 3},     {4, 7},     {7, 4},      {13, 37}, {37, 13},
    {64, 64}, {131, 67}, {97, 263}, {3, 16384}, {16384, 3}, {521, 1031}, {0},
};

static void describe(SlCase *c)
{
    long rows = c->size[ROWS];
    long cols = c->size[COLS];
    /* All terms are positive. Eight additions, a weight and a product round by half an epsilon
     * each, here and in the submission, in any order. */
    double relative = 10 * FLT_EPSILON;
    c->array[IN] = (SlArray){"in", SL_FLOAT, SL_IN, .cols = cols, .rows = rows};
    c->array[OUT] =
        (SlArray){"out", SL_FLOAT, SL_OUT, .cols = cols, .rows = rows, .relative = relative};
    c->bytes = 2.0 * sizeof(float) * (double)(rows * cols);
    c->flops = 9.0 * (double)(rows * cols);
    c->probes = 4096;
}

static void generate(SlCase *c, SlRandom *random)
{
    sl_fill_levels(&c->array[IN], random, 1, 1.0 / STEPS_A_LEVEL, LEVELS * STEPS_A_LEVEL);
}

static float mean_around(long rows, long cols, const float *in, long row, long col)
{
    float sum = 0;
    int count = 0;
    for (long r = row - 1; r <= row + 1; r++)
        for (long c = col - 1; c <= col + 1; c++)
            if (r >= 0 && r < rows && c >= 0 && c < cols) {
                sum += in[r * cols + c];
                count++;
            }
    return sum / (float)count;
}

static void serial(const SlCase *c)
{
    long rows = c->size[ROWS];
    long cols = c->size[COLS];
    const float *in = c->array[IN].data;
    float *out = c->array[OUT].data;
    for (long row = 0; row < rows; row++)
        for (long col = 0; col < cols; col++)
            out[row * cols + col] = mean_around(rows, cols, in, row, col);
}

static double probe(const SlCase *c, int array, long index)
{
    (void)array;
    long cols = c->size[COLS];
    return mean_around(c->size[ROWS], cols, c->array[IN].data, index / cols, index % cols);
}

const SlProblem sl_problem = {
    .interface = SL_PROBLEM_INTERFACE,
    .size_names = {"rows", "cols"},
    .cases = cases,
    .describe = describe,
    .generate = generate,
    .serial = serial,
    .probe = probe,
};
