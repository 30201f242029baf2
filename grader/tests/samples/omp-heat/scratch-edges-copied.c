// expect: wrong
// cause: not-initialised
// says: scratch array
// about: all of the second grid is copied to the output, and its edges were never set
#include <stdlib.h>
#include <string.h>

void heat(int rows, int cols, int steps, const float *in, float *out)
{
    float (*u)[cols] = (float (*)[cols])out;
    float (*v)[cols] = malloc(rows * sizeof *v);
    memcpy(u, in, rows * sizeof *u);
    for (int t = 0; t < steps; t++) {
        #pragma omp parallel for
        for (int i = 1; i < rows - 1; i++)
            for (int j = 1; j < cols - 1; j++)
                v[i][j] = 0.25f * (u[i-1][j] + u[i+1][j] + u[i][j-1] + u[i][j+1]);
        #pragma omp parallel for
        for (int i = 0; i < rows; i++)
            memcpy(u[i], v[i], sizeof u[i]);
    }
    free(v);
}
