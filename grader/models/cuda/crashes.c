/* Crashes that only CUDA has. */
#include "models/cuda/cuda.h"

static gboolean explain_device_pointer_on_host(Record *record, const SlStatus *status)
{
    if (status->fault != SL_FAULT_SIGNAL || !status->address_on_device)
        return FALSE;
    record_decide(record, VERDICT_CRASHED, CAUSE_HOST_POINTER,
                  "Host code used a pointer to the GPU's memory, which only kernels and cudaMemcpy "
                  "can reach.");
    return TRUE;
}

static gboolean explain_launch_shape(Record *record, const SlStatus *status)
{
    if (status->fault != SL_FAULT_LAUNCH)
        return FALSE;
    if (status->last_launch_blocks == 0) {
        record_explain(record, CAUSE_NONE, "A grid needs at least one block.");
        record_advise(record, "Round the number of blocks up: `(n + threads - 1) / threads`. If "
                              "`n` is 0 here, and is a share such as `total / chunks`, round that "
                              "up too. Skip a launch that has nothing to do.");
    } else if (status->last_launch_threads / status->last_launch_blocks > 1024) {
        record_explain(record, CAUSE_NONE, "A block may have at most 1024 threads.");
        record_advise(record,
                      "The order is `<<<blocks, threads>>>`. Keep the block at a fixed size, "
                      "such as 256 or 16 x 16, and let the number of blocks grow.");
    }
    return TRUE;
}

gboolean cuda_explain_fault(Record *record, const SlStatus *status)
{
    return explain_device_pointer_on_host(record, status) || explain_launch_shape(record, status);
}

gboolean diagnose_cuda_crash(Trial *trial, const Call *call)
{
    return call->outcome == OUTCOME_FAULT && cuda_explain_fault(trial->record, call_culprit(call));
}
