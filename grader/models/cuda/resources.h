/* The registers and the local memory that ptxas has given each kernel. */
#pragma once

#include "models/cuda/survey.h"

/* Adds them to a survey of `emulated_program`, from nvcc's build of the same sources in `trial`.
 * Leaves the survey as it is where they cannot be read. */
void resources_add(Survey *survey, const char *emulated_program, const Trial *trial);

/* From what `nvcc --resource-usage` printed. */
void resources_read(Kernel *kernel, const char *symbol, const char *report);
