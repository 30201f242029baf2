// expect: wrong
// cause: buffer-in-use
// about: reads the halos after a barrier, and waits for them too late
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

static void exchange_halos(int rows, int cols, float *band, int above,
                           int below, MPI_Request pending[4])
{
    MPI_Comm all = MPI_COMM_WORLD;
    float *lower_halo = &band[(rows + 1) * cols];
    MPI_Irecv(band, cols, MPI_FLOAT, above, 0, all, &pending[0]);
    MPI_Irecv(lower_halo, cols, MPI_FLOAT, below, 0, all, &pending[1]);
    MPI_Isend(&band[cols], cols, MPI_FLOAT, above, 0, all, &pending[2]);
    MPI_Isend(&band[rows * cols], cols, MPI_FLOAT, below, 0, all, &pending[3]);
    MPI_Barrier(all);
}

void heat(int rows, int cols, int steps, const float *in, float *out)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    int below = rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL;

    int first = rank > 0 ? 1 : 2;
    int last = rank < ranks - 1 ? rows : rows - 1;

    float *now = malloc((rows + 2) * cols * sizeof *now);
    float *next = malloc((rows + 2) * cols * sizeof *next);
    if (!now || !next)
        abort();
    memcpy(&now[cols], in, rows * cols * sizeof *in);
    memcpy(&next[cols], in, rows * cols * sizeof *in);

    for (int step = 0; step < steps; step++) {
        MPI_Request pending[4];
        exchange_halos(rows, cols, now, above, below, pending);
        for (int row = first; row <= last; row++) {
            for (int col = 1; col < cols - 1; col++) {
                int i = row * cols + col;
                next[i] = 0.25f * (now[i - cols] + now[i + cols] +
                                   now[i - 1] + now[i + 1]);
            }
        }
        MPI_Waitall(4, pending, MPI_STATUSES_IGNORE);
        float *old = now;
        now = next;
        next = old;
    }

    memcpy(out, &now[cols], rows * cols * sizeof *out);
    free(now);
    free(next);
}
