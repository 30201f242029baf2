// It joins the threads in a second loop.
#include <pthread.h>

typedef struct {
    double a, width, sum;
    long first, end;
} Block;

static void *add_block(void *argument)
{
    Block *block = argument;
    double sum = 0;
    for (long i = block->first; i < block->end; i++) {
        double x = block->a + (i + 0.5) * block->width;
        sum += 4 / (1 + x * x);
    }
    block->sum = sum;
    return NULL;
}

double integrate(double a, double b, long steps, int threads)
{
    double width = (b - a) / steps, sum = 0;
    pthread_t ids[threads];
    Block blocks[threads];
    for (int t = 0; t < threads; t++) {
        blocks[t] = (Block){a, width, 0, steps * t / threads, steps * (t + 1) / threads};
        pthread_create(&ids[t], NULL, add_block, &blocks[t]);
    }
    for (int t = 0; t < threads; t++) {
        pthread_join(ids[t], NULL);
        sum += blocks[t].sum;
    }
    return sum * width;
}
