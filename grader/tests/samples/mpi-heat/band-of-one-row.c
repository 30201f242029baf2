// expect: wrong
// says: one row

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

static void update_row(int row, int cols, const float *now, float *next)
{
    for (int col = 1; col < cols - 1; col++) {
        int i = row * cols + col;
        next[i] = 0.25f * (now[i - cols] + now[i + cols] + now[i - 1] + now[i + 1]);
    }
}

void heat(int rows, int cols, int steps, const float *in, float *out)
{
    int rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    int below = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;

    float *now = calloc((rows + 2) * cols, sizeof *now);
    float *next = calloc((rows + 2) * cols, sizeof *next);
    memcpy(&now[cols], in, rows * cols * sizeof *in);
    memcpy(&next[cols], in, rows * cols * sizeof *in);

    for (int step = 0; step < steps; step++) {
        MPI_Request req[4];
        MPI_Irecv(&now[0], cols, MPI_FLOAT, above, 0, MPI_COMM_WORLD, &req[0]);
        MPI_Irecv(&now[(rows + 1) * cols], cols, MPI_FLOAT, below, 0, MPI_COMM_WORLD, &req[1]);
        MPI_Isend(&now[cols], cols, MPI_FLOAT, above, 0, MPI_COMM_WORLD, &req[2]);
        MPI_Isend(&now[rows * cols], cols, MPI_FLOAT, below, 0, MPI_COMM_WORLD, &req[3]);

        // the interior, while the messages travel
        for (int row = 2; row < rows; row++)
            update_row(row, cols, now, next);

        MPI_Waitall(4, req, MPI_STATUSES_IGNORE);
        if (rank > 0) update_row(1, cols, now, next);
        if (rank < ranks - 1) update_row(rows, cols, now, next);

        float *old = now;
        now = next;
        next = old;
    }
    memcpy(out, &now[cols], rows * cols * sizeof *out);
    free(now);
    free(next);
}
