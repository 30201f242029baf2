// expect: wrong
// cause: none
// says: Set those values on the device
// says: host changed
// about: the first copy fills the CPU's grids, and the GPU's stay unset
#include <stdlib.h>

void heat(int rows, int cols, int steps, const float *in, float *out)
{
    int cells = rows * cols;
    float *spare = malloc(cells * sizeof *spare);
    if (!spare)
        abort();

    float *now = steps % 2 == 0 ? out : spare;
    float *next = steps % 2 == 0 ? spare : out;

    #pragma omp target data map(to : in[0:cells]) \
        map(alloc : spare[0:cells]) map(from : out[0:cells])
    {
        for (int i = 0; i < cells; i++)
            now[i] = next[i] = in[i];

        for (int step = 0; step < steps; step++) {
            #pragma omp target teams distribute parallel for
            for (int row = 1; row < rows - 1; row++) {
                #pragma omp simd
                for (int col = 1; col < cols - 1; col++) {
                    int i = row * cols + col;
                    next[i] = 0.25f * (now[i - cols] + now[i + cols] +
                                       now[i - 1] + now[i + 1]);
                }
            }
            float *old = now;
            now = next;
            next = old;
        }
    }
    free(spare);
}
