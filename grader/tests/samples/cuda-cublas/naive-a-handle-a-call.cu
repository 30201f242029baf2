// expect: slow
// cause: overhead
// needs: gpu
// about: the arguments are mended, but the library is still set up in every call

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
    cublasHandle_t handle;
    check(cublasCreate(&handle));

    // cuBLAS sees each matrix transposed, so ask it for c' = b' a'.
    // After each matrix comes the length of its rows.
    const float alpha = 1.0f, beta = 0.0f;
    check(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k,
                      &alpha, b, n, a, k, &beta, c, n));
    check(cublasDestroy(handle));
}
