/* Mistakes in launching work on a GPU, and in moving its data. */
#include "judge/diagnoses/diagnoses.h"

#include "base/text.h"
#include "judge/finding.h"

/* A second copy of a grid is no great waste; one for each step is. */
#define EXCESS_FACTOR 3
#define LEAST_COSTLY_BYTES (1 << 20)

/* The runner counts what directives and plain copies move, and not what these do. */
static gboolean moves_data_unseen(const Trial *trial)
{
    g_autoptr(Words) unseen =
        words_of("acc_copy*", "acc_update*", "acc_memcpy*", "omp_target_memcpy*", "cudaMemcpy2D*",
                 "cudaMemcpyFromSymbol*", "cudaMallocManaged", "cudaHostRegister", "cudaHostAlloc",
                 "cudaMallocHost", "cudaHostGetDevicePointer", "cudaMemcpy3D*", "cudaMemcpyBatch*",
                 "cublasGet*", "clEnqueueMap*", "clEnqueueSVM*", "clEnqueueReadImage",
                 "clEnqueueReadBufferRect");
    return !trial->toolchain->counts_transfers || first_call_matching(trial->build->calls, unseen);
}

gboolean fetches_too_little(const Trial *trial, const SlStatus *status, const SlArray *array)
{
    return trial->toolchain->arrays_on_host && status->launches > 0 &&
           (array->role == SL_OUT || array->role == SL_INOUT) &&
           status->bytes_to_host < array_bytes(array) && !moves_data_unseen(trial);
}

gboolean diagnose_failed_call(Trial *trial, const Attempt *attempt)
{
    return *attempt->status[0].failed_call && finding_explain(trial, attempt);
}

gboolean diagnose_not_copied_back(Trial *trial, const Attempt *attempt)
{
    const SlStatus *status = &attempt->status[0];
    const SlArray *array = &attempt->c->spec.array[attempt->finding.array];
    if (attempt->ranks > 1 || !fetches_too_little(trial, status, array))
        return FALSE;
    g_autofree char *some = g_strdup_printf("only %" G_GUINT64_FORMAT, status->bytes_to_host);
    record_explain(trial->record, "not-copied-back",
                   "The GPU did work, but of the %zu bytes of `%s`, %s came back from it.",
                   array_bytes(array), array->name, status->bytes_to_host ? some : "none");
    return TRUE;
}

static double bytes_moved(const Attempt *attempt)
{
    return (double)(attempt->status[0].bytes_to_device + attempt->status[0].bytes_to_host);
}

static double bytes_of_data(const Attempt *attempt)
{
    return (double)(case_input_bytes(attempt->c) + case_output_bytes(attempt->c));
}

gboolean moves_too_much(const Trial *trial, const Attempt *attempt)
{
    double data = bytes_of_data(attempt);
    double excess = trial->toolchain->arrays_on_host ? EXCESS_FACTOR * data : data / 4;
    return trial->toolchain->gpu && bytes_moved(attempt) >= MAX(excess, LEAST_COSTLY_BYTES);
}

gboolean diagnose_excess_transfer(Trial *trial, const Attempt *attempt)
{
    if (!moves_too_much(trial, attempt))
        return FALSE;
    gboolean on_host = trial->toolchain->arrays_on_host;
    g_autofree char *much = text_size(bytes_moved(attempt));
    g_autofree char *enough = text_size(bytes_of_data(attempt));
    record_explain(trial->record, "excess-transfer",
                   "It moved %s between the host and the GPU, where %s%s.", much,
                   on_host ? enough : "the data is on the GPU already", on_host ? " would do" : "");
    return TRUE;
}

gboolean diagnose_narrow_launch(Trial *trial, const Attempt *attempt)
{
    const SlStatus *status = &attempt->status[0];
    gboolean stuck_in_one = attempt->outcome == OUTCOME_TIME && status->last_launch_blocks == 1;
    /* One block rightly ends a reduction. */
    if (status->one_block_launches * 2 <= status->launches && !stuck_in_one)
        return FALSE;
    record_explain(trial->record, "not-parallel",
                   "%" G_GUINT64_FORMAT " of its %" G_GUINT64_FORMAT
                   " launches had a single %s, which leaves nearly all of the GPU idle.",
                   status->one_block_launches, status->launches, trial->toolchain->model->block);
    return TRUE;
}

gboolean diagnose_device_pointer_on_host(Trial *trial, const Attempt *attempt)
{
    if (!attempt_has_fault(attempt, SL_FAULT_SIGNAL) ||
        !attempt_culprit(attempt)->address_on_device)
        return FALSE;
    record_decide(trial->record, VERDICT_CRASHED, "host-pointer",
                  "Host code used a pointer to the GPU's memory, which only kernels and cudaMemcpy "
                  "can reach.");
    return TRUE;
}

gboolean diagnose_bad_launch(Trial *trial, const Attempt *attempt)
{
    if (!attempt_has_fault(attempt, SL_FAULT_LAUNCH))
        return FALSE;
    const SlStatus *status = attempt_culprit(attempt);
    if (!g_str_has_suffix(trial->exercise->file, ".cu"))
        return TRUE;
    if (status->last_launch_blocks == 0)
        record_explain(trial->record, NULL, "A grid needs at least one block.");
    else if (status->last_launch_threads / status->last_launch_blocks > 1024)
        record_explain(trial->record, NULL, "A block may have at most 1024 threads.");
    return TRUE;
}
