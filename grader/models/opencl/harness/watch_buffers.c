/*
 * Unless the call is timed or Oclgrind watches it, an OpenCL buffer starts as garbage and has a
 * guard behind it, and a read-only one is compared before and after each launch.
 */
#include "checkers/watch.h"
#include "opencl_device.h"
#include "survey.h"

#define GUARD_BYTES 4096
#define MOST_GUARDED 64
#define FIRST_GUARD_BYTE 0x61

/* A program may well keep a buffer for each size, but each size is called twice. */
#define CALLS_THAT_SHOW_A_LEAK 4

extern __typeof__(clCreateBuffer) __real_clCreateBuffer;
extern __typeof__(clRetainMemObject) __real_clRetainMemObject;
extern __typeof__(clReleaseMemObject) __real_clReleaseMemObject;
extern __typeof__(clEnqueueReadBuffer) __real_clEnqueueReadBuffer;
extern __typeof__(clCreateUserEvent) __real_clCreateUserEvent;
extern __typeof__(clCreateCommandQueue) __real_clCreateCommandQueue;
/* From OpenCL 2.0, which the library may lack. */
cl_command_queue __real_clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                           const cl_ulong *properties,
                                                           cl_int *error) __attribute__((weak));

/* See ../model.c. */
extern const char sl_opencl_never_maps[] __attribute__((weak));

typedef struct {
    cl_mem buffer;
    size_t size;
    bool read_only;
    char *before_launch;
} Guarded;

static Guarded guarded[MOST_GUARDED];
static int guarded_count;

/* A second queue may write beside a kernel, and a user event would hold up our reads for ever. */
static bool orders_its_own_work;

/* To buffers. Other kinds of memory object can only make it too low. */
static long references;

static unsigned char guard_byte(int index)
{
    return FIRST_GUARD_BYTE + index % 16;
}

bool sl_opencl_is_ours(cl_context context)
{
    cl_context ours = NULL;
    clGetCommandQueueInfo(sl_opencl_queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &ours, NULL);
    return context == ours;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *error)
{
    /* A GPU works on a copy of such memory, and only a map or a read brings the result back. */
    if (sl_opencl_never_maps && (flags & CL_MEM_USE_HOST_PTR) && !(flags & CL_MEM_READ_ONLY) &&
        !(flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)))
        flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
    const cl_mem_flags special = CL_MEM_USE_HOST_PTR | CL_MEM_HOST_NO_ACCESS |
                                 CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;
    bool copies = host && (flags & CL_MEM_COPY_HOST_PTR);
    sl_status->bytes_to_device += copies ? size : 0;
    if (sl_options.timed || sl_checked || sl_surveys() || (flags & special) || size == 0 ||
        guarded_count == MOST_GUARDED || !sl_opencl_is_ours(context))
        return __real_clCreateBuffer(context, flags, size, host, error);

    char *contents = malloc(size + GUARD_BYTES);
    if (!contents)
        return __real_clCreateBuffer(context, flags, size, host, error);
    if (copies)
        memcpy(contents, host, size);
    else
        memset(contents, sl_options.fill, size);
    memset(contents + size, guard_byte(guarded_count), GUARD_BYTES);
    cl_mem buffer = __real_clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, size + GUARD_BYTES,
                                          contents, error);
    free(contents);
    if (buffer) {
        __real_clRetainMemObject(buffer);
        guarded[guarded_count++] =
            (Guarded){.buffer = buffer, .size = size, .read_only = (flags & CL_MEM_READ_ONLY) != 0};
    }
    return buffer;
}

cl_mem __wrap_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                             cl_int *error)
{
    if (!host != !(flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR))) {
        sl_advise("Give both CL_MEM_COPY_HOST_PTR and the array to copy, or neither of them.");
        sl_refuse(CAUSE_NONE, (uintptr_t)__builtin_return_address(0), 0,
                  "the clCreateBuffer at @1 fails: it has %s.",
                  host ? "a host pointer, but no flag that says what to do with it"
                       : "a flag that needs a host pointer, but that is NULL");
    }
    sl_survey_count(SL_ALLOCATIONS, (uintptr_t)__builtin_return_address(0), size);
    if ((flags & CL_MEM_COPY_HOST_PTR) &&
        sl_opencl_survey_copy(SL_COPIES_IN, __builtin_return_address(0), size)) {
        flags ^= CL_MEM_COPY_HOST_PTR;
        host = NULL;
    }
    cl_mem buffer = create_buffer(context, flags, size, host, error);
    sl_opencl_note_made(buffer, "buffer");
    references += buffer != NULL;
    return buffer;
}

cl_int __wrap_clRetainMemObject(cl_mem buffer)
{
    sl_opencl_note_use(buffer, 1, __builtin_return_address(0));
    references += buffer != NULL;
    return __real_clRetainMemObject(buffer);
}

cl_int __wrap_clReleaseMemObject(cl_mem buffer)
{
    sl_opencl_note_use(buffer, -1, __builtin_return_address(0));
    references -= buffer != NULL;
    return __real_clReleaseMemObject(buffer);
}

void sl_opencl_check_leaks(void)
{
    static long before;
    static int growing_calls;
    growing_calls = references > before ? growing_calls + 1 : 0;
    if (growing_calls >= CALLS_THAT_SHOW_A_LEAK && !sl_options.timed && !sl_checked) {
        sl_advise("Call clReleaseMemObject for each buffer before the function returns. You may "
                  "also keep a buffer, and reuse it in the next call.");
        sl_refuse(CAUSE_LEAK, 0, 0,
                  "Each call leaves more buffers on the device: %ld after %u calls.", references,
                  sl_calls_made);
    }
    before = references;
}

void sl_opencl_check_buffers(void)
{
    for (int i = 0; i < guarded_count; i++) {
        unsigned char guard[GUARD_BYTES];
        memset(guard, guard_byte(i), sizeof guard);
        __real_clEnqueueReadBuffer(sl_opencl_queue, guarded[i].buffer, CL_TRUE, guarded[i].size,
                                   sizeof guard, guard, 0, NULL, NULL);
        __real_clReleaseMemObject(guarded[i].buffer);
        for (size_t k = 0; k < sizeof guard; k++)
            if (guard[k] != guard_byte(i))
                sl_refuse(CAUSE_OUT_OF_BOUNDS, 0, 0,
                          "A kernel or a copy wrote past the end of a buffer of %zu bytes.",
                          guarded[i].size);
    }
    guarded_count = 0;
}

cl_command_queue __wrap_clCreateCommandQueue(cl_context context, cl_device_id device,
                                             cl_command_queue_properties properties, cl_int *error)
{
    orders_its_own_work = sl_opencl_queue != NULL;
    return __real_clCreateCommandQueue(context, device, properties, error);
}

cl_command_queue __wrap_clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                           const cl_ulong *properties,
                                                           cl_int *error)
{
    orders_its_own_work = true;
    return __real_clCreateCommandQueueWithProperties(context, device, properties, error);
}

cl_event __wrap_clCreateUserEvent(cl_context context, cl_int *error)
{
    orders_its_own_work = true;
    return __real_clCreateUserEvent(context, error);
}

/* NULL where it cannot be had. */
static char *contents_of(const Guarded *watched)
{
    char *contents = malloc(watched->size);
    if (contents &&
        __real_clEnqueueReadBuffer(sl_opencl_queue, watched->buffer, CL_TRUE, 0, watched->size,
                                   contents, 0, NULL, NULL) == CL_SUCCESS)
        return contents;
    free(contents);
    return NULL;
}

void sl_opencl_before_launch(void)
{
    for (int i = 0; i < guarded_count; i++)
        if (guarded[i].read_only && !orders_its_own_work)
            guarded[i].before_launch = contents_of(&guarded[i]);
}

void sl_opencl_after_launch(const void *site)
{
    for (Guarded *watched = guarded; watched < guarded + guarded_count; watched++) {
        char *now = watched->before_launch ? contents_of(watched) : NULL;
        if (now && memcmp(now, watched->before_launch, watched->size) != 0) {
            /* A write past the end of another buffer may have landed here. */
            sl_opencl_check_buffers();
            sl_refuse(CAUSE_READ_ONLY_WRITTEN, (uintptr_t)site, 0,
                      "the kernel launched at @1 writes to a buffer that was made with "
                      "CL_MEM_READ_ONLY. OpenCL does not define what that does.");
        }
        free(now);
        free(watched->before_launch);
        watched->before_launch = NULL;
    }
}
