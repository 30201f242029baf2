/* Finds the kind of OpenCL device that SPEEDLAB_OPENCL names: gpu or cpu. */
#pragma once

#include <CL/cl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define SL_MOST_PLATFORMS 16

/* For call.c to pass to the submission. */
extern cl_command_queue sl_opencl_queue;

/* Notes a fault if a write has damaged the guard of a buffer, and forgets the buffers. */
void sl_opencl_check_buffers(void);

/* Notes a fault if the buffers that are not released have become more in call after call. */
void sl_opencl_check_leaks(void);

/* Together they note a fault if the launch between them, at `site`, changes a read-only buffer. */
void sl_opencl_before_launch(void);
void sl_opencl_after_launch(const void *site);

/* Whether it is the context of sl_opencl_queue. */
bool sl_opencl_is_ours(cl_context context);

/* Each keeps the count of references to a kernel or a buffer. A use after the last is refused. */
void sl_opencl_note_made(const void *object, const char *kind);
void sl_opencl_note_use(const void *object, int more_references, const void *site);

/* Notes a fault if a read that does not block was never waited for. */
void sl_opencl_check_reads(void);

/* Notes a fault if a group of `items` work-items would not fit a GPU. `local` may be NULL. */
void sl_opencl_check_group(cl_kernel kernel, cl_uint dimensions, const size_t *local, size_t items);

static inline int sl_opencl_wants_gpu(void)
{
    const char *kind = getenv("SPEEDLAB_OPENCL");
    return kind && strcmp(kind, "gpu") == 0;
}

/* The first platform is often the CPU's, even beside a GPU, so look through them all. */
static inline cl_device_id sl_opencl_device(void)
{
    cl_device_type type = sl_opencl_wants_gpu() ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
    cl_platform_id platforms[SL_MOST_PLATFORMS];
    cl_uint count = 0;
    clGetPlatformIDs(SL_MOST_PLATFORMS, platforms, &count);
    cl_device_id device = NULL;
    for (cl_uint i = 0; i < count && i < SL_MOST_PLATFORMS; i++)
        if (clGetDeviceIDs(platforms[i], type, 1, &device, NULL) == CL_SUCCESS)
            return device;
    return NULL;
}
