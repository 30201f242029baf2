#include "judge/model_use.h"

#include "judge/diagnoses/diagnoses.h"

#include <string.h>

/* These tell a rank who it is, and move no data. */
static gboolean communicates(const Words *calls)
{
    g_autoptr(Words) local = words_of("MPI_Comm_rank", "MPI_Comm_size", "MPI_Wtime", "MPI_Barrier",
                                      "MPI_Init", "MPI_Finalize", "MPI_Get_processor_name");
    for (char **call = calls->items; *call; call++)
        if (strstr(*call, "MPI_") && !words_contain(local, *call))
            return TRUE;
    return FALSE;
}

static gboolean ranks_work_alone(const Trial *trial, const Attempt *right)
{
    return trial->toolchain->model->workers == WORKERS_RANKS &&
           exercise_is_timed(trial->exercise) &&
           case_copies(right->c, right->c->request.array_count - 1) > 1 &&
           !communicates(trial->build->calls);
}

static gboolean offloads_nothing(const Trial *trial, const SlStatus *status)
{
    const Toolchain *toolchain = trial->toolchain;
    guint64 offloads = toolchain->gpu ? status->launches : status->launches + status->regions;
    return toolchain->model->offloads && !(toolchain->counts_launches && offloads > 0) &&
           !first_call_matching(trial->build->calls, toolchain->uncounted_offloads);
}

/* Where there is a threshold, that catches a loop left on the CPU. */
static gboolean fetches_nothing(const Trial *trial, const Attempt *right)
{
    const SlArray *result = &right->c->spec.array[right->c->request.array_count - 1];
    return !exercise_is_timed(trial->exercise) && trial->exercise->pointers != POINTERS_PINNED &&
           right->status[0].bytes_to_host == 0 &&
           fetches_too_little(trial, &right->status[0], result) &&
           !first_call_matching(trial->build->calls, trial->toolchain->uncounted_offloads);
}

/* Notes in the record where it cannot tell. */
static gboolean overlaps_nothing(Trial *trial, const SlStatus *status)
{
    if (!trial->exercise->must_overlap || status->overlaps)
        return FALSE;
    g_autoptr(Words) unseen =
        words_of("cudaStreamWaitEvent*", "cudaMemcpy?DAsync*", "pthread_create");
    words_extend(unseen, trial->toolchain->uncounted_offloads);
    const char *call = first_call_matching(trial->build->calls, unseen);
    if (call)
        words_addf(trial->record->checks_not_run, "overlap: it cannot be followed through %s",
                   call);
    return !call;
}

gboolean model_use_fails(Trial *trial, const Attempt *right)
{
    g_autofree char *name = trial_name_attempt(trial, right);
    if (ranks_work_alone(trial, right))
        record_decide(
            trial->record, VERDICT_SLOW, "not-parallel",
            "The answers are right, but the ranks exchange nothing: each does all of the work.");
    else if (offloads_nothing(trial, &right->status[0]))
        record_decide(trial->record, VERDICT_REJECTED, "model-not-used",
                      "The answers are right, but nothing was sent to the GPU to compute (%s).",
                      name);
    else if (fetches_nothing(trial, right))
        record_decide(trial->record, VERDICT_REJECTED, "not-copied-back",
                      "The answers are right, but none came back from the GPU (%s). Does a loop "
                      "still run on the CPU?",
                      name);
    else if (overlaps_nothing(trial, &right->status[0]))
        record_decide(trial->record, VERDICT_SLOW, "no-overlap",
                      "The answers are right, but no kernel is free to run beside a copy (%s).",
                      name);
    else
        return FALSE;
    return TRUE;
}
