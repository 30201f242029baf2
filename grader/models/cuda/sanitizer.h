/* NVIDIA's compute-sanitizer: how to run it, and how to read its reports. */
#pragma once

#include "compile/toolchain.h"

#define ONE_QUEUE "CUDA_DEVICE_MAX_CONNECTIONS=1"

ReportReader read_memcheck, read_racecheck;

/* FALSE only where the object file holds its kernels' PTX as text, and that names no shared memory.
 */
gboolean may_use_shared_memory(const char *object);

/* Takes the compute-sanitizer beside `nvcc`, or else the one on PATH. */
void cuda_add_sanitizers(Toolchain *toolchain, const char *nvcc);
