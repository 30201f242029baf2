/*
 * The linker sends a submission's OpenCL calls through here (--wrap). A failed build or launch is
 * seen even if the submission ignores it.
 */
#include "checkers/watch.h"
#include "opencl_device.h"
#include "survey.h"

#include <stdio.h>

/* Oclgrind takes seconds for this many. */
#define MOST_SIMULATED_ITEMS (1 << 19)

extern __typeof__(clBuildProgram) __real_clBuildProgram;
extern __typeof__(clCreateKernel) __real_clCreateKernel;
extern __typeof__(clEnqueueNDRangeKernel) __real_clEnqueueNDRangeKernel;
extern __typeof__(clEnqueueReadBuffer) __real_clEnqueueReadBuffer;
extern __typeof__(clEnqueueWriteBuffer) __real_clEnqueueWriteBuffer;
extern __typeof__(clFinish) __real_clFinish;
extern __typeof__(clWaitForEvents) __real_clWaitForEvents;
extern __typeof__(clGetEventInfo) __real_clGetEventInfo;

/* Where a non-blocking read was made, if nothing has waited since. */
static const void *unawaited_read;

cl_int __wrap_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                             void *data)
{
    sl_survey_count(SL_BUILDS, (uintptr_t)__builtin_return_address(0), 0);
    cl_int error = __real_clBuildProgram(program, count, devices, options, notify, data);
    if (error != CL_BUILD_PROGRAM_FAILURE)
        return error;
    static char log[1 << 16];
    clGetProgramBuildInfo(program, sl_opencl_device(), CL_PROGRAM_BUILD_LOG, sizeof log - 1, log,
                          NULL);
    puts(log);
    const char *first = strstr(log, "error");
    sl_abort(SL_FAULT_KERNEL_BUILD, "%.*s", first ? (int)strcspn(first, "\n") : 0,
             first ? first : "");
}

/* A program that asks for the error may be trying a name, and able to do without. */
cl_kernel __wrap_clCreateKernel(cl_program program, const char *name, cl_int *error)
{
    cl_int result = CL_SUCCESS;
    cl_kernel kernel = __real_clCreateKernel(program, name, &result);
    if (result == CL_INVALID_KERNEL_NAME && !error)
        sl_abort(SL_FAULT_LAUNCH, "the kernel `%.60s`, which the program's source does not define",
                 name);
    sl_opencl_note_made(kernel, "kernel");
    if (error)
        *error = result;
    return kernel;
}

cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                     const size_t *offset, const size_t *global,
                                     const size_t *local, cl_uint waits, const cl_event *wait_list,
                                     cl_event *event)
{
    sl_opencl_note_use(kernel, 0, __builtin_return_address(0));
    size_t items = 1;
    size_t group = 1;
    for (cl_uint i = 0; global && i < dimensions && i < 3; i++) {
        items *= global[i];
        group *= local && local[i] ? local[i] : 1;
    }
    if (sl_surveys()) {
        sl_opencl_survey_launch(__builtin_return_address(0), items, local ? group : 0);
        return sl_opencl_skip(queue, event);
    }
    if (items > 0 && !sl_opencl_wants_gpu())
        sl_opencl_check_group(kernel, dimensions, local, group);
    if (sl_checked && items > MOST_SIMULATED_ITEMS)
        sl_abort(SL_FAULT_UNSUPPORTED, "a launch of %zu work-items is too large for it", items);
    sl_opencl_before_launch();
    cl_int error = __real_clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                                 waits, wait_list, event);
    sl_opencl_after_launch(__builtin_return_address(0));
    sl_note_launch((items + group - 1) / group, items);
    /* OpenCL 1.2 refuses an empty range, and later versions do nothing: neither is a fault. */
    if (error == CL_SUCCESS || items == 0)
        return error;
    /* A GPU enforces its limits itself, but does not say which one was passed. */
    sl_opencl_check_group(kernel, dimensions, local, group);
    if (error == CL_INVALID_WORK_GROUP_SIZE)
        snprintf(sl_status->finding.advice, sizeof sl_status->finding.advice,
                 "The range counts work-items, and not groups. Round each of its sides up to a "
                 "multiple of the group's, and guard the kernel against the spare work-items.");
    const char *why = error == CL_INVALID_WORK_GROUP_SIZE
                          ? "the group's size must divide the range's, and fit the device"
                      : error == CL_INVALID_KERNEL_ARGS ? "an argument has not been set"
                      : error == CL_INVALID_KERNEL      ? "there is no such kernel"
                                                        : "see CL/cl.h";
    sl_abort(SL_FAULT_LAUNCH, "%zu work-items in groups of %zu (OpenCL error %d: %s)", items, group,
             error, why);
}

static cl_int count_copy(cl_int error, uint64_t *total, size_t size)
{
    if (error == CL_SUCCESS)
        *total += size;
    else
        snprintf(sl_status->failed_call, sizeof sl_status->failed_call,
                 "a copy, with OpenCL error %d", error);
    return error;
}

cl_int __wrap_clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                  size_t offset, size_t size, void *host, cl_uint waits,
                                  const cl_event *wait_list, cl_event *event)
{
    sl_opencl_note_use(buffer, 0, __builtin_return_address(0));
    if (sl_opencl_survey_copy(SL_COPIES_OUT, __builtin_return_address(0), size))
        return sl_opencl_skip(queue, event);
    unawaited_read = blocking ? NULL : __builtin_return_address(0);
    return count_copy(__real_clEnqueueReadBuffer(queue, buffer, blocking, offset, size, host, waits,
                                                 wait_list, event),
                      &sl_status->bytes_to_host, size);
}

cl_int __wrap_clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                   size_t offset, size_t size, const void *host, cl_uint waits,
                                   const cl_event *wait_list, cl_event *event)
{
    sl_opencl_note_use(buffer, 0, __builtin_return_address(0));
    if (sl_opencl_survey_copy(SL_COPIES_IN, __builtin_return_address(0), size))
        return sl_opencl_skip(queue, event);
    if (blocking)
        unawaited_read = NULL;
    return count_copy(__real_clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, host,
                                                  waits, wait_list, event),
                      &sl_status->bytes_to_device, size);
}

cl_int __wrap_clFinish(cl_command_queue queue)
{
    unawaited_read = NULL;
    return __real_clFinish(queue);
}

cl_int __wrap_clWaitForEvents(cl_uint count, const cl_event *events)
{
    unawaited_read = NULL;
    return __real_clWaitForEvents(count, events);
}

cl_int __wrap_clGetEventInfo(cl_event event, cl_event_info name, size_t size, void *value,
                             size_t *size_used)
{
    unawaited_read = NULL;
    return __real_clGetEventInfo(event, name, size, value, size_used);
}

void sl_opencl_check_reads(void)
{
    if (unawaited_read)
        sl_refuse(CAUSE_MISSING_WAIT, (uintptr_t)unawaited_read, 0,
                  "the read at @1 does not block, and nothing waits for it. So the "
                  "function may return before its result has arrived.");
}
