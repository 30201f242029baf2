/* A hang in which nobody works: who waits for what. */
#include "judge/diagnoses/diagnoses.h"

#include <string.h>

#define MOST_RANKS_SHOWN 4

static gboolean waits_in_mpi(const SlStatus *status)
{
    return status->phase == SL_IN_CALL && *status->pending;
}

static void list_ranks(Trial *trial, const Attempt *attempt)
{
    g_autoptr(GString) list = g_string_new("");
    for (int rank = 0; rank < MIN(attempt->ranks, MOST_RANKS_SHOWN); rank++) {
        const SlStatus *status = &attempt->status[rank];
        int line = waits_in_mpi(status) ? attempt_line(attempt, rank, trial->exercise->file) : 0;
        g_string_append_printf(list, "\nRank %d %s%s", rank,
                               waits_in_mpi(status) ? "waits in " : "has returned",
                               status->pending);
        if (line)
            g_string_append_printf(list, ", line %d", line);
        g_string_append_c(list, '.');
    }
    record_explain(trial->record, NULL, "%s", list->str);
}

/* Those that have returned aside. */
static gboolean all_wait_in_collectives(const Attempt *attempt)
{
    for (int rank = 0; rank < attempt->ranks; rank++)
        if (waits_in_mpi(&attempt->status[rank]) && !attempt->status[rank].pending_collective)
            return FALSE;
    return TRUE;
}

static gboolean differ_in_collectives(const Attempt *attempt)
{
    for (int rank = 1; rank < attempt->ranks; rank++)
        if (attempt->status[rank].collectives_hash != attempt->status[0].collectives_hash)
            return TRUE;
    return FALSE;
}

static gboolean ends_with_buffering(Trial *trial, const Attempt *attempt)
{
    gboolean sends = FALSE;
    for (int rank = 0; rank < attempt->ranks; rank++)
        sends |= strstr(attempt->status[rank].pending, "MPI_Send to") ||
                 strstr(attempt->status[rank].pending, "MPI_Wait");
    g_autoptr(Attempt) buffered =
        sends && !attempt->options.buffered_sends
            ? trial_repeat(trial, attempt,
                           (Conditions){.workers = attempt->workers, .buffered_sends = TRUE})
            : NULL;
    return buffered && buffered->outcome == OUTCOME_RIGHT;
}

gboolean diagnose_mpi_deadlock(Trial *trial, const Attempt *attempt)
{
    if (!attempt->stuck_in_mpi)
        return FALSE;
    if (all_wait_in_collectives(attempt))
        record_decide(trial->record, VERDICT_TIMEOUT, "rank-mismatch",
                      "The call never ends, because the ranks do not %s.",
                      differ_in_collectives(attempt) ? "make the same collective calls"
                                                     : "agree on the counts of a collective call");
    else if (ends_with_buffering(trial, attempt))
        record_decide(trial->record, VERDICT_UNSAFE, "deadlock",
                      "A send may wait until its message is received, and then this call never "
                      "ends. It works only while MPI happens to buffer the message.");
    else
        record_decide(trial->record, VERDICT_TIMEOUT, "deadlock",
                      "The call never ends, because it waits for a message that nothing matches.");
    list_ranks(trial, attempt);
    return TRUE;
}

gboolean diagnose_sleeping_threads(Trial *trial, const Attempt *attempt)
{
    g_autoptr(Words) waits =
        words_of("*sleep", "pause", "*scanf", "read", "wait*", "select", "poll", "system");
    if (!has_threads(trial) || !attempt->asleep || first_call_matching(trial->build->calls, waits))
        return FALSE;
    record_explain(trial->record, "deadlock",
                   "No thread was working: all were waiting, at a barrier or for a lock.");
    if (trial->toolchain->threads_a_rank)
        record_advise(trial->record, "Make sure that every thread reaches each barrier.");
    return TRUE;
}
