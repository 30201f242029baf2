/*
 * A receive from any source may take the message of any rank that has sent one. In a whole program
 * the first few wait a little, and then take that of the highest rank in one run, and that of the
 * lowest in the next. So a program that relies on the order of arrival fails in one of the two.
 */
#include "matching.h"

#include <unistd.h>

#define STEERED_RECEIVES 6
#define NAPS 25
#define NAP_MICROSECONDS 2000

bool sl_mpi_has_probed;

/* Returns how many ranks have a message waiting. */
static int find_senders(SlMessage message, int *lowest, int *highest)
{
    int senders = 0;
    for (int rank = 0, ranks = sl_mpi_size_of(message.comm); rank < ranks; rank++) {
        int has_sent = 0;
        PMPI_Iprobe(rank, message.tag, message.comm, &has_sent, MPI_STATUS_IGNORE);
        if (has_sent && senders++ == 0)
            *lowest = rank;
        if (has_sent)
            *highest = rank;
    }
    return senders;
}

int sl_mpi_chosen_source(SlMessage message)
{
    static int steered;
    /* The receive after a probe is meant to take the message that was probed. */
    if (message.peer != MPI_ANY_SOURCE || !sl_is_program || sl_options.timed || sl_mpi_has_probed ||
        sl_mpi_thread_level == MPI_THREAD_MULTIPLE || steered == STEERED_RECEIVES ||
        !sl_mpi_is_ordinary(message.comm))
        return message.peer;
    steered++;
    int lowest = MPI_ANY_SOURCE, highest = MPI_ANY_SOURCE;
    int others = sl_mpi_size_of(message.comm) - 1;
    for (int nap = 0; find_senders(message, &lowest, &highest) < others && nap < NAPS; nap++)
        usleep(NAP_MICROSECONDS);
    return sl_calls_made % 2 ? highest : lowest;
}
