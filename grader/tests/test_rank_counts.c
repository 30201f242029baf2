/* The counts behind the costs of MPI programs, from recordings that the tests make up. */
#include "models/mpi/counts.h"
#include "tests/support.h"

#define RANKS 4
enum { RECEIVE = 1, SEND, COLLECTIVE };

static GPtrArray *ranks_new(void)
{
    GPtrArray *ranks = g_ptr_array_new_with_free_func((GDestroyNotify)recording_free);
    for (int rank = 0; rank < RANKS; rank++)
        g_ptr_array_add(ranks, recording_read("/nonexistent", rank));
    return ranks;
}

static void work(Recording *rank, float seconds)
{
    g_array_append_vals(rank->events, &(SlEvent){.kind = SL_WORKING, .cpu_seconds = seconds}, 1);
    rank->working_seconds += seconds;
}

static void call(Recording *rank, guint64 site, SlEventKind dependence, int peer)
{
    const SlEvent events[] = {{.kind = SL_IN_MPI, .site = site},
                              {.kind = dependence, .peer = peer}};
    g_array_append_vals(rank->events, events, G_N_ELEMENTS(events));
}

/* Each rank gets a sum from the one before, and passes it on. */
static RankCounts chain(gboolean works_first)
{
    g_autoptr(GPtrArray) ranks = ranks_new();
    for (int rank = 0; rank < RANKS; rank++) {
        Recording *own = ranks->pdata[rank];
        work(own, works_first ? 1 : 0);
        if (rank > 0)
            call(own, RECEIVE, SL_RECEIVED_FROM, rank - 1);
        work(own, works_first ? 0 : 1);
        if (rank < RANKS - 1)
            call(own, SEND, SL_SENT_TO, rank + 1);
        call(own, COLLECTIVE, SL_JOINED, SL_EVERYBODY);
    }
    return rank_counts_of(ranks);
}

Test(rank_counts, a_chain_is_serial_only_if_the_work_is_in_it)
{
    RankCounts serial = chain(FALSE);
    cr_expect_eq(serial.critical_path, RANKS);
    cr_expect_eq(serial.most_work, 1);
    cr_expect_eq(serial.wait_before_work.site, RECEIVE);
    cr_expect_eq(chain(TRUE).critical_path, 1);
}

Test(rank_counts, a_collective_waits_only_for_whom_it_needs)
{
    const int awaited[] = {SL_EVERYBODY, 1, 0, SL_NOBODY};
    const double paths[] = {5, 5, 3, 3};
    for (gsize i = 0; i < G_N_ELEMENTS(awaited); i++) {
        g_autoptr(GPtrArray) ranks = ranks_new();
        for (int rank = 0; rank < RANKS; rank++) {
            work(ranks->pdata[rank], rank == 1 ? 3 : 0);
            call(ranks->pdata[rank], COLLECTIVE, SL_JOINED, awaited[i]);
            work(ranks->pdata[rank], rank == 2 ? 2 : 0);
        }
        RankCounts counts = rank_counts_of(ranks);
        cr_expect_eq(counts.critical_path, paths[i], "awaiting %d", awaited[i]);
        cr_expect_eq(counts.busiest_rank, 1);
    }
}

Test(rank_counts, a_recording_that_was_cut_short_still_ends)
{
    g_autoptr(GPtrArray) ranks = ranks_new();
    call(ranks->pdata[0], RECEIVE, SL_RECEIVED_FROM, 1);
    call(ranks->pdata[0], COLLECTIVE, SL_JOINED, SL_EVERYBODY);
    call(ranks->pdata[0], SEND, SL_SENT_TO, 99);
    work(ranks->pdata[0], 2);
    cr_expect_eq(rank_counts_of(ranks).critical_path, 2);
}

Test(rank_counts, many_receives_from_anybody_are_requests_for_work)
{
    g_autoptr(GPtrArray) ranks = ranks_new();
    for (int rank = 1; rank < RANKS; rank++)
        call(ranks->pdata[0], RECEIVE, SL_RECEIVED_FROM, SL_ANYBODY);
    cr_expect_not(rank_counts_of(ranks).has_work_on_demand);
    for (int rank = 1; rank < RANKS; rank++)
        call(ranks->pdata[0], RECEIVE, SL_RECEIVED_FROM, SL_ANYBODY);
    cr_expect(rank_counts_of(ranks).has_work_on_demand);
}
