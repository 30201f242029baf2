// expect: unsafe
// cause: not-copied-back
// says: copy of `u`
// about: only the file that it writes shows the missing update
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    double *u = calloc(100, sizeof *u);
    FILE *file = fopen("frames.bin", "wb");
    #pragma acc data copy(u[0:100])
    for (int step = 0; step < 3; step++) {
        #pragma acc parallel loop
        for (int i = 0; i < 100; i++)
            u[i] += i;
        fwrite(u, sizeof *u, 100, file); // here
    }
    fclose(file);
    free(u);
}
