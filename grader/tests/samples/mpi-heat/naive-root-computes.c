// expect: slow
// cause: not-parallel
// about: gathers the plate on rank 0, which does all the work
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

void heat(int rows, int cols, int steps, const float *in, float *out)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int mine = rows * cols, cells = 0, counts[ranks], starts[ranks];
    MPI_Allgather(&mine, 1, MPI_INT, counts, 1, MPI_INT, MPI_COMM_WORLD);
    for (int r = 0; r < ranks; r++) {
        starts[r] = cells;
        cells += counts[r];
    }

    float *now = malloc(cells * sizeof *now);
    float *next = malloc(cells * sizeof *next);
    MPI_Gatherv(in, mine, MPI_FLOAT, now, counts, starts, MPI_FLOAT, 0,
                MPI_COMM_WORLD);
    if (rank == 0) {
        memcpy(next, now, cells * sizeof *now);
        for (int step = 0; step < steps; step++) {
            for (int left = cols; left < cells - cols; left += cols)
                for (int i = left + 1; i < left + cols - 1; i++)
                    next[i] = 0.25f * (now[i - cols] + now[i + cols] +
                                       now[i - 1] + now[i + 1]);
            float *old = now;
            now = next;
            next = old;
        }
    }
    MPI_Scatterv(now, counts, starts, MPI_FLOAT, out, mine, MPI_FLOAT, 0,
                 MPI_COMM_WORLD);
    free(now);
    free(next);
}
