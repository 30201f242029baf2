// cause: uncoalesced
// about: the vector lanes run down a column
#include <stdlib.h>

void heat(int rows, int cols, int steps, const float *in, float *out)
{
    int cells = rows * cols;
    float *spare = malloc(cells * sizeof *spare);
    if (!spare)
        abort();

    float *now = steps % 2 == 0 ? out : spare;
    float *next = steps % 2 == 0 ? spare : out;

    #pragma acc data copyin(in[0:cells]) create(spare[0:cells]) \
        copyout(out[0:cells])
    {
        #pragma acc parallel loop gang vector \
            present(in[0:cells], now[0:cells], next[0:cells])
        for (int i = 0; i < cells; i++)
            now[i] = next[i] = in[i];

        for (int step = 0; step < steps; step++) {
            #pragma acc parallel loop gang present(now[0:cells], next[0:cells])
            for (int col = 1; col < cols - 1; col++) {
                #pragma acc loop vector
                for (int row = 1; row < rows - 1; row++) {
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
