/*
 * Counts a submission's references to kernels, buffers, the queue and its context. A driver does
 * not check a handle, so one that is released too soon otherwise works by luck, or crashes later
 * and elsewhere.
 */
#include "checkers/watch.h"
#include "opencl_device.h"

#define MOST_HANDLES 256

/* See ../model.c. Without it, an object that is made unseen may get the address of a dead one. */
extern const char sl_opencl_makes_only_watched_handles[] __attribute__((weak));

extern __typeof__(clSetKernelArg) __real_clSetKernelArg;
extern __typeof__(clRetainKernel) __real_clRetainKernel;
extern __typeof__(clReleaseKernel) __real_clReleaseKernel;
extern __typeof__(clRetainCommandQueue) __real_clRetainCommandQueue;
extern __typeof__(clReleaseCommandQueue) __real_clReleaseCommandQueue;
extern __typeof__(clRetainContext) __real_clRetainContext;
extern __typeof__(clReleaseContext) __real_clReleaseContext;

typedef struct {
    const void *object;
    const char *kind;
    int references;
    const void *release_site;
} Handle;

static Handle handles[MOST_HANDLES];
static int queue_references, context_references;

static Handle *handle_of(const void *object)
{
    for (Handle *handle = handles; object && handle < handles + MOST_HANDLES; handle++)
        if (handle->object == object)
            return handle;
    return NULL;
}

void sl_opencl_note_made(const void *object, const char *kind)
{
    static unsigned made;
    if (sl_opencl_makes_only_watched_handles && object)
        *(handle_of(object) ?: &handles[made++ % MOST_HANDLES]) = (Handle){object, kind, 1, NULL};
}

void sl_opencl_note_use(const void *object, int more_references, const void *site)
{
    Handle *handle = handle_of(object);
    if (!handle)
        return;
    if (handle->references == 0) {
        sl_advise("Release the %s once, after its last use. If you keep it for the next call, do "
                  "not release it.",
                  handle->kind);
        sl_refuse(CAUSE_NONE, (uintptr_t)site, (uintptr_t)handle->release_site,
                  "@1 uses a %s that was released at @2.", handle->kind);
    }
    handle->references += more_references;
    handle->release_site = site;
}

cl_int __wrap_clRetainKernel(cl_kernel kernel)
{
    sl_opencl_note_use(kernel, 1, __builtin_return_address(0));
    return __real_clRetainKernel(kernel);
}

cl_int __wrap_clReleaseKernel(cl_kernel kernel)
{
    sl_opencl_note_use(kernel, -1, __builtin_return_address(0));
    return __real_clReleaseKernel(kernel);
}

/* It is a doubt, as the program may set the argument again. It explains a launch that fails. */
static void doubt_argument(cl_int error, cl_uint index, size_t size, const void *site)
{
    if (error == CL_INVALID_ARG_SIZE)
        sl_advise("Give argument %u a variable of the kernel's own type: `cl_int` for `int`, "
                  "`cl_ulong` for `ulong`, `float` for `float`, and `cl_mem` for a `__global` "
                  "pointer. Positions count from 0.",
                  index);
    else
        sl_advise("Compare the call with the kernel's parameters, whose positions count from 0. "
                  "Pass the address of a `cl_mem` for a `__global` pointer, and NULL with a size "
                  "for a `__local` one.");
    sl_doubt(
        CAUSE_BAD_LAUNCH, (uintptr_t)site,
        "the clSetKernelArg at @1 failed to set argument %u from %zu bytes, with OpenCL error %d.",
        index, size, error);
}

cl_int __wrap_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    const void *site = __builtin_return_address(0);
    const void *pointer = NULL;
    if (value && size == sizeof pointer)
        memcpy(&pointer, value, size);
    sl_opencl_note_use(kernel, 0, site);
    sl_opencl_note_use(pointer, 0, site);
    if (pointer && sl_is_callers_array && sl_is_callers_array(pointer)) {
        sl_advise("Make a buffer with clCreateBuffer, copy the array into it, and pass the address "
                  "of that `cl_mem`.");
        sl_refuse(CAUSE_HOST_POINTER, (uintptr_t)site, 0,
                  "the clSetKernelArg at @1 gives the kernel a pointer to the host's memory.");
    }
    cl_int error = __real_clSetKernelArg(kernel, index, size, value);
    if (error != CL_SUCCESS)
        doubt_argument(error, index, size, site);
    return error;
}

static void count_borrowed(int *references, int more, const char *kind, const void *site)
{
    if ((*references += more) >= 0)
        return;
    sl_advise("Remove that call. Release only what you have created or retained.");
    sl_refuse(CAUSE_NONE, (uintptr_t)site, 0,
              "@1 releases the %s that your function was given, which its caller still needs.",
              kind);
}

#define BORROWED(name, type, is_borrowed, references, more, kind)                                  \
    cl_int __wrap_##name(type object)                                                              \
    {                                                                                              \
        if (is_borrowed)                                                                           \
            count_borrowed(&(references), more, kind, __builtin_return_address(0));                \
        return __real_##name(object);                                                              \
    }

BORROWED(clRetainCommandQueue, cl_command_queue, object == sl_opencl_queue, queue_references, 1,
         "queue")
BORROWED(clReleaseCommandQueue, cl_command_queue, object == sl_opencl_queue, queue_references, -1,
         "queue")
BORROWED(clRetainContext, cl_context, sl_opencl_is_ours(object), context_references, 1, "context")
BORROWED(clReleaseContext, cl_context, sl_opencl_is_ours(object), context_references, -1, "context")
