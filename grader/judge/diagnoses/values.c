/* Mistakes that show in the wrong values themselves. */
#include "judge/diagnoses/diagnoses.h"

gboolean diagnose_rank_mismatch(Trial *trial, const Call *call)
{
    const Finding *finding = &call->finding;
    if (!finding->copies_differ)
        return FALSE;
    record_explain(trial->record, CAUSE_RANK_MISMATCH, "The ranks do not return the same result%s.",
                   finding->copy > 0 ? ": rank 0 has the right one" : "");
    record_advise(
        trial->record,
        "Every rank must end with the whole result. `MPI_Reduce` and `MPI_Gather` give it "
        "only to the root, so use `MPI_Allreduce`, or add an `MPI_Bcast`. Then return "
        "the variable that received it.");
    return TRUE;
}

gboolean diagnose_not_finite(Trial *trial, const Call *call)
{
    const Mismatch *mismatch = &call->finding.mismatch;
    if (mismatch->not_finite == 0)
        return FALSE;
    /* Arithmetic on the garbage in an unset or out-of-bounds value can overflow too. */
    if (diagnose_uninitialised_read(trial, call) || diagnose_bad_access(trial, call))
        return TRUE;
    record_explain(trial->record, CAUSE_NOT_FINITE,
                   "%s NaN or infinite, which comes of dividing by zero or of an overflow.",
                   mismatch->wrong == 1 ? "It is" : "They are");
    return TRUE;
}
