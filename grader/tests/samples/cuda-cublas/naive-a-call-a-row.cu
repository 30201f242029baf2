// expect: slow
// cause: overhead
// needs: gpu
// about: right, but each row of c is a matrix-vector product of its own
#include <cublas_v2.h>
#include <stdio.h>
#include <stdlib.h>

static void check(cublasStatus_t status)
{
    if (status != CUBLAS_STATUS_SUCCESS) {
        fprintf(stderr, "cuBLAS failed with status %d\n", (int)status);
        exit(EXIT_FAILURE);
    }
}

extern "C" void matmul(int m, int n, int k, const float *a, const float *b,
                       float *c)
{
    static cublasHandle_t handle; // slow to make, so kept from call to call
    if (!handle)
        check(cublasCreate(&handle));

    const float alpha = 1.0f, beta = 0.0f;
    for (int row = 0; row < m; row++)
        check(cublasSgemv(handle, CUBLAS_OP_N, n, k, &alpha, b, n,
                          a + row * k, 1, &beta, c + row * n, 1));
}
