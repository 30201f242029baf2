/* No profiler is attached, so these do nothing, as on a GPU. */
#pragma once

#include "cuda_runtime.h"

EMU_INLINE cudaError_t cudaProfilerStart(void)
{
    return cudaSuccess;
}

EMU_INLINE cudaError_t cudaProfilerStop(void)
{
    return cudaSuccess;
}
