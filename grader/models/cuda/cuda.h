/* What this model's files share, and what MPI with CUDA takes from it. */
#pragma once

#include "judge/trial/hooks.h"

#define CUDA_HARNESS "models/cuda/harness/"

/* `mpicc` is NULL without MPI. */
gboolean cuda_equip(Toolchain *toolchain, Machine *machine, const char *mpicc, GError **error);

gboolean cuda_apply_rules(const Trial *trial, const char *mpicc, Ruling *ruling, GError **error);
/* What ptxas says of the kernels of a trial that nvcc builds; or NULL. */
char *cuda_resource_report(const Trial *trial);
char *cuda_advise_build(const char *reason);

#define CUDA_BUILD_HOOKS .advise_build = cuda_advise_build, .always_defined = "_ZN3cub*EmptyKernel*"

Diagnosis diagnose_cuda_crash;
gboolean cuda_explain_fault(Record *record, const SlStatus *status);
void cuda_count_costs(Trial *trial, const Call *timed, Costs *costs);
void cuda_read_survey(const Trial *trial, const char *counts, Costs *costs);

extern const Profiler cuda_profiler;
