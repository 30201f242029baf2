// expect: crashed
// cause: none
// says: stack.*malloc
// about: the second grid is a variable-length array, which fits the stack at the timed size
#include <string.h>

void heat(int rows, int cols, int steps, const float *in, float *out)
{
    float old[rows * cols];
    memcpy(out, in, sizeof old);
    for (int step = 0; step < steps; step++) {
        memcpy(old, out, sizeof old);
        #pragma omp parallel for
        for (int row = 1; row < rows - 1; row++)
            for (int i = row * cols + 1; i < (row + 1) * cols - 1; i++)
                out[i] = (old[i - 1] + old[i + 1] + old[i - cols] + old[i + cols]) / 4;
    }
}
