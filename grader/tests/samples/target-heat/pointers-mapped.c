// expect: crashed|unsafe
// cause: not-mapped
// about: the pointers are mapped, and not the arrays that they point to
#include <stdlib.h>
#include <string.h>

static void sweep(int ny, int nx, const float *u, float *v) {
  #pragma omp target teams distribute parallel for
  for (int y = 1; y < ny-1; ++y) {
    #pragma omp simd
    for (int x = 1; x < nx-1; ++x)
      v[y*nx+x] = (u[(y-1)*nx+x] + u[(y+1)*nx+x] + u[y*nx+x-1] + u[y*nx+x+1]) / 4;
  }
}

void heat(int rows, int cols, int steps, const float *in, float *out) {
  size_t N = (size_t)rows * cols;
  float *A = malloc(N * sizeof(float)), *B = malloc(N * sizeof(float));
  memcpy(A, in, N * sizeof(float));
  memcpy(B, in, N * sizeof(float));
  #pragma omp target enter data map(to: A, B)
  for (int t = 0; t < steps; ++t) {
    sweep(rows, cols, A, B);
    float *w = A; A = B; B = w;
  }
  #pragma omp target update from(A)
  #pragma omp target exit data map(delete: A, B)
  memcpy(out, A, N * sizeof(float));
  free(A);
  free(B);
}
