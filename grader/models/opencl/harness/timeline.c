/*
 * Times kernels and copies by OpenCL's profiling events. The watches have taken these functions'
 * wrappers, so this file defines the functions themselves, and passes each call on to the library.
 * Only the build for a timeline links it.
 */
#include "checkers/timeline.h"
#include "opencl_device.h"

#include <dlfcn.h>

#define MOST_COMMANDS 4096
#define MOST_QUEUES 16

#define LIBRARY(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

typedef struct {
    cl_event done;
    SlEvent event; /* whose `start` is when it was queued */
} Command;

static Command commands[MOST_COMMANDS];
static int command_count;
static cl_command_queue queues[MOST_QUEUES];

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *error)
{
    return LIBRARY(clCreateCommandQueue)(context, device, properties | CL_QUEUE_PROFILING_ENABLE,
                                         error);
}

void sl_timeline_model_begin(void)
{
    command_count = 0;
    memset(queues, 0, sizeof queues);
    queues[0] = sl_opencl_queue;
}

static SlEvent begin(cl_command_queue queue, SlEventKind kind, size_t bytes)
{
    int lane = 0;
    while (lane < MOST_QUEUES - 1 && queues[lane] && queues[lane] != queue)
        lane++;
    queues[lane] = queue;
    return (SlEvent){sl_timeline ? sl_timeline_now() : 0, .bytes = bytes, .kind = kind,
                     .lane = lane};
}

/* Takes over `done`, and gives it to the submission too if that asked for it. */
static cl_int keep(cl_int error, SlEvent event, cl_event done, cl_event *wanted)
{
    if (error != CL_SUCCESS)
        return error;
    if (wanted)
        clRetainEvent(*wanted = done);
    if (sl_timeline && command_count < MOST_COMMANDS) {
        commands[command_count++] = (Command){done, event};
        return error;
    }
    sl_timeline_cut();
    clReleaseEvent(done);
    return error;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *wait_list, cl_event *wanted)
{
    SlEvent event = begin(queue, SL_KERNEL_RUNS, 0);
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof event.name, event.name, NULL);
    cl_event done = NULL;
    cl_int error = LIBRARY(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local,
                                                   waits, wait_list, &done);
    return keep(error, event, done, wanted);
}

#define TIME_COPY(function, kind, Host)                                                            \
    cl_int function(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,        \
                    size_t size, Host host, cl_uint waits, const cl_event *wait_list,              \
                    cl_event *wanted)                                                              \
    {                                                                                              \
        SlEvent event = begin(queue, kind, size);                                                  \
        cl_event done = NULL;                                                                      \
        sl_timeline_switch(blocking ? SL_WAITING : SL_WORKING, blocking ? #function : NULL, NULL); \
        cl_int error = LIBRARY(function)(queue, buffer, blocking, offset, size, host, waits,       \
                                         wait_list, &done);                                        \
        sl_timeline_resume_work();                                                                 \
        return keep(error, event, done, wanted);                                                   \
    }

TIME_COPY(clEnqueueReadBuffer, SL_COPY_TO_HOST, void *)
TIME_COPY(clEnqueueWriteBuffer, SL_COPY_TO_DEVICE, const void *)

cl_int clFinish(cl_command_queue queue)
{
    sl_timeline_switch(SL_WAITING, __func__, NULL);
    cl_int error = LIBRARY(clFinish)(queue);
    sl_timeline_resume_work();
    return error;
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    sl_timeline_switch(SL_WAITING, __func__, NULL);
    cl_int error = LIBRARY(clWaitForEvents)(count, events);
    sl_timeline_resume_work();
    return error;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static bool read_time(cl_event done, cl_profiling_info which, cl_ulong *nanoseconds)
{
    return clGetEventProfilingInfo(done, which, sizeof *nanoseconds, nanoseconds, NULL) ==
           CL_SUCCESS;
}

/* The device has a clock of its own. A command is queued no sooner than the host asks for it, so
 * the closest of those pairs of times aligns the two. */
void sl_timeline_model_end(void)
{
    sl_timeline_switch(SL_NO_EVENT, NULL, NULL);
    cl_ulong first = 0, queued = 0, start = 0, end = 0;
    double shift = 0;
    for (const Command *command = commands; command < commands + command_count; command++) {
        if (!read_time(command->done, CL_PROFILING_COMMAND_QUEUED, &queued))
            continue;
        first = first ? first : queued;
        double ahead = command->event.start - 1e-9 * (double)(int64_t)(queued - first);
        shift = ahead > shift ? ahead : shift;
    }
    for (Command *command = commands; command < commands + command_count; command++) {
        if (read_time(command->done, CL_PROFILING_COMMAND_START, &start) &&
            read_time(command->done, CL_PROFILING_COMMAND_END, &end)) {
            command->event.start = shift + 1e-9 * (double)(int64_t)(start - first);
            command->event.end = shift + 1e-9 * (double)(int64_t)(end - first);
            sl_timeline_add(command->event, NULL);
        }
        clReleaseEvent(command->done);
    }
}
