/* Times the work in each stream by events. Only the build for a timeline links these. */
#pragma once

#include "checkers/timeline.h"

#include <cuda_runtime_api.h>

/* Around the call that queues the work. The first returns what the second takes. */
int sl_cuda_before_work(cudaStream_t stream, SlEvent event) __attribute__((weak));
void sl_cuda_after_work(cudaStream_t stream, int number) __attribute__((weak));
