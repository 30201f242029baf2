/* A receive's buffer that is read before its wait. The experiment changes what it holds. */
#include "judge/diagnoses/diagnoses.h"

/* As floats and as doubles, these bytes make numbers of everyday size. */
#define ONE_FILL 0x3F
#define OTHER_FILL 0x40

static Attempt *with_fill(const Trial *trial, const Attempt *attempt, int fill)
{
    return first_call(trial, attempt, case_sizes(attempt->c),
                      (Conditions){.workers = attempt->workers, .awaited_fill = fill});
}

gboolean diagnose_early_read(Trial *trial, const Attempt *attempt)
{
    if (!words_contain(trial->build->calls, "MPI_Irecv") || !attempt->options.watches_buffers)
        return FALSE;
    g_autoptr(Attempt) one = with_fill(trial, attempt, ONE_FILL);
    g_autoptr(Attempt) other = with_fill(trial, attempt, OTHER_FILL);
    if (!one || !other || same_answer(one, other))
        return FALSE;
    g_autoptr(Attempt) again = with_fill(trial, attempt, ONE_FILL);
    if (!again || !same_answer(one, again))
        return FALSE;
    record_explain(trial->record, "buffer-in-use",
                   "The answer changes with what the buffer of an MPI_Irecv holds until it is "
                   "waited for: it is read too soon.");
    return TRUE;
}
