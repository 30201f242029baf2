/* matmul beside OpenBLAS. With no rungs, it prints how long OpenBLAS takes, and with which kernels.
 */
#include "cpu.h"

#include <cblas.h>
#include <float.h>
#include <math.h>
#include <unistd.h>

/* Idle threads spin for a while, and would take cores from the other runtime's. */
#define SETTLE_MICROSECONDS 150000

#define TRIAL_SIDE 2048

typedef void (*Matmul)(int m, int n, int k, const float *a, const float *b, float *c);

typedef struct {
    Matmul matmul;
    int m, n, k;
    float *a, *b, *c;
} Product;

static void blas_matmul(int m, int n, int k, const float *a, const float *b, float *c)
{
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 0, c, n);
}

static void multiply(void *data)
{
    const Product *product = data;
    product->matmul(product->m, product->n, product->k, product->a, product->b, product->c);
}

static float *random_matrix(int rows, int cols)
{
    size_t count = (size_t)rows * cols;
    float *matrix = aligned_alloc(256, (count * sizeof *matrix + 255) / 256 * 256);
    if (!matrix) {
        perror("cannot allocate a matrix");
        exit(1);
    }
    for (size_t i = 0; i < count; i++)
        matrix[i] = (float)uniform(-1, 1);
    return matrix;
}

static double settled_seconds(Product *product)
{
    usleep(SETTLE_MICROSECONDS);
    return median_seconds(multiply, product);
}

static bool is_right(Product *product, const float *expected)
{
    size_t count = (size_t)product->m * product->n;
    for (size_t i = 0; i < count; i++)
        product->c[i] = NAN;
    multiply(product);
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(product->c[i] - expected[i]) <= 4 * (float)product->k * FLT_EPSILON))
            return false;
    }
    return true;
}

static void compare(char **paths, bool is_timed, int m, int n, int k)
{
    char size[64], name[64];
    snprintf(name, sizeof name, "OpenBLAS %s", openblas_get_corename());
    snprintf(size, sizeof size, "%d x %d x %d", m, n, k);
    Product peer = {blas_matmul,        m, n, k, random_matrix(m, k), random_matrix(k, n),
                    random_matrix(m, n)};
    Product rung = peer;
    rung.c = random_matrix(m, n);
    multiply(&peer);
    double peer_seconds = is_timed ? settled_seconds(&peer) : 0;

    for (; *paths; paths++) {
        rung.matmul = (Matmul)load_rung(*paths, "matmul");
        require_right(is_right(&rung, peer.c), *paths, size);
        if (is_timed)
            report(size, name, *paths, settled_seconds(&rung), peer_seconds);
    }
    free(peer.a);
    free(peer.b);
    free(peer.c);
    free(rung.c);
}

static void time_kernels(int n)
{
    Product peer = {blas_matmul,        n, n, n, random_matrix(n, n), random_matrix(n, n),
                    random_matrix(n, n)};
    multiply(&peer);
    printf("%g %s\n", median_seconds(multiply, &peer), openblas_get_corename());
    free(peer.a);
    free(peer.b);
    free(peer.c);
}

int main(int argc, char **argv)
{
    srand48(time(NULL));
    if (argc == 1) {
        time_kernels(TRIAL_SIDE);
        return 0;
    }
    compare(argv + 1, false, 1, 1, 1);
    compare(argv + 1, false, 131, 1031, 263);
    compare(argv + 1, true, 1200, 1200, 1200);
    /* OpenBLAS is at its best on a size that would take the lower rungs minutes. */
    compare(argv + argc - 1, true, 4096, 4096, 4096);
}
