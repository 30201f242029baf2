/*
 * The linker sends a submission's launches, copies, waits and allocations through here (--wrap).
 * So a failed launch is seen even where the submission clears the error, and new memory holds
 * garbage.
 */
#include "checkers/watch.h"
#include "timeline_gpu.h"

#include <cuda_runtime_api.h>

typedef cudaError_t Launch(const void *kernel, dim3 grid, dim3 block, void **arguments,
                           size_t shared_bytes, cudaStream_t stream);

/* <<<>>> becomes cudaLaunchKernel up to CUDA 12, and __cudaLaunchKernel after. */
extern Launch __real___cudaLaunchKernel __attribute__((weak));
extern Launch __real_cudaLaunchKernel, __real_cudaLaunchCooperativeKernel;
cudaError_t __real_cudaStreamSynchronize(cudaStream_t stream);
cudaError_t __real_cudaStreamDestroy(cudaStream_t stream);
cudaError_t __real_cudaDeviceSynchronize(void);
cudaError_t __real_cudaEventRecord(cudaEvent_t event, cudaStream_t stream);
cudaError_t __real_cudaEventSynchronize(cudaEvent_t event);
cudaError_t __real_cudaFree(void *memory);
cudaError_t __real_cudaMalloc(void **memory, size_t count);
cudaError_t __real_cudaMemcpy(void *to, const void *from, size_t count, enum cudaMemcpyKind kind);
cudaError_t __real_cudaMemcpyAsync(void *to, const void *from, size_t count,
                                   enum cudaMemcpyKind kind, cudaStream_t stream);

#define CALLER ((uintptr_t)__builtin_return_address(0))

/* The rest of the timeline's code is linked, and runs, only where one is recorded. */
static bool records_timeline(void)
{
    return sl_timeline && sl_cuda_before_work;
}

static int before_work(cudaStream_t stream, SlEventKind kind, size_t bytes, uintptr_t site)
{
    return records_timeline()
               ? sl_cuda_before_work(stream, (SlEvent){.site = site, .bytes = bytes, .kind = kind})
               : -1;
}

static cudaError_t after_work(cudaStream_t stream, int number, cudaError_t error)
{
    if (number >= 0)
        sl_cuda_after_work(stream, number);
    return error;
}

#define begin_call(name) sl_timeline_switch(SL_WAITING, name, __builtin_return_address(0))

static cudaError_t end_call(cudaError_t error)
{
    sl_timeline_resume_work();
    return error;
}

static cudaError_t launched(cudaError_t error, dim3 grid, dim3 block, size_t shared_bytes)
{
    uint64_t blocks = (uint64_t)grid.x * grid.y * grid.z;
    sl_note_launch(blocks, blocks * block.x * block.y * block.z);
    if (error == cudaSuccess)
        return error;
    /* An earlier kernel's fault makes every later launch fail: that is reported first. */
    sl_runtime_wait();
    sl_abort(SL_FAULT_LAUNCH,
             "a grid of %u x %u x %u blocks, each of %u x %u x %u threads and %zu bytes of "
             "dynamic shared memory (%s)",
             grid.x, grid.y, grid.z, block.x, block.y, block.z, shared_bytes,
             cudaGetErrorString(error));
}

#define WATCH_LAUNCH(name)                                                                         \
    cudaError_t __wrap_##name(const void *kernel, dim3 grid, dim3 block, void **arguments,         \
                              size_t shared_bytes, cudaStream_t stream)                            \
    {                                                                                              \
        sl_note_queued(stream, SL_KERNEL);                                                         \
        int number = before_work(stream, SL_KERNEL_RUNS, 0, CALLER);                               \
        cudaError_t error = __real_##name(kernel, grid, block, arguments, shared_bytes, stream);   \
        return launched(after_work(stream, number, error), grid, block, shared_bytes);             \
    }

WATCH_LAUNCH(__cudaLaunchKernel)
WATCH_LAUNCH(cudaLaunchKernel)
WATCH_LAUNCH(cudaLaunchCooperativeKernel)

cudaError_t __wrap_cudaMalloc(void **memory, size_t count)
{
    begin_call("cudaMalloc");
    cudaError_t error = end_call(__real_cudaMalloc(memory, count));
    if (error != cudaSuccess)
        return error;
    sl_note_device_memory(*memory, count);
    if (sl_status->phase == SL_IN_CALL && !sl_options.timed) {
        cudaMemset(*memory, sl_options.fill, count);
        __real_cudaStreamSynchronize(NULL);
    }
    return error;
}

static bool is_on_device(const void *pointer)
{
    struct cudaPointerAttributes attributes;
    return cudaPointerGetAttributes(&attributes, pointer) == cudaSuccess &&
           attributes.type == cudaMemoryTypeDevice;
}

static enum cudaMemcpyKind direction_of(const void *to, const void *from)
{
    if (is_on_device(to) == is_on_device(from))
        return cudaMemcpyDefault;
    return is_on_device(to) ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
}

static SlEventKind count_copy(const void *to, const void *from, size_t count,
                              enum cudaMemcpyKind kind)
{
    if (kind == cudaMemcpyDefault)
        kind = direction_of(to, from);
    sl_note_copy(kind == cudaMemcpyHostToDevice ? count : 0,
                 kind == cudaMemcpyDeviceToHost ? count : 0);
    return kind == cudaMemcpyHostToDevice   ? SL_COPY_TO_DEVICE
           : kind == cudaMemcpyDeviceToHost ? SL_COPY_TO_HOST
                                            : SL_COPY_WITHIN;
}

cudaError_t __wrap_cudaMemcpy(void *to, const void *from, size_t count, enum cudaMemcpyKind kind)
{
    int number = before_work(NULL, count_copy(to, from, count, kind), count, CALLER);
    sl_note_queued(NULL, SL_COPY);
    begin_call("cudaMemcpy");
    return end_call(after_work(NULL, number, __real_cudaMemcpy(to, from, count, kind)));
}

cudaError_t __wrap_cudaMemcpyAsync(void *to, const void *from, size_t count,
                                   enum cudaMemcpyKind kind, cudaStream_t stream)
{
    int number = before_work(stream, count_copy(to, from, count, kind), count, CALLER);
    sl_note_queued(stream, SL_COPY);
    /* With pageable memory it does wait. */
    begin_call("cudaMemcpyAsync");
    return end_call(
        after_work(stream, number, __real_cudaMemcpyAsync(to, from, count, kind, stream)));
}

cudaError_t __wrap_cudaStreamSynchronize(cudaStream_t stream)
{
    sl_note_wait(stream);
    begin_call("cudaStreamSynchronize");
    return end_call(__real_cudaStreamSynchronize(stream));
}

cudaError_t __wrap_cudaDeviceSynchronize(void)
{
    sl_note_wait(NULL);
    begin_call("cudaDeviceSynchronize");
    return end_call(__real_cudaDeviceSynchronize());
}

cudaError_t __wrap_cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    sl_note_recorded(event, stream);
    return __real_cudaEventRecord(event, stream);
}

cudaError_t __wrap_cudaEventSynchronize(cudaEvent_t event)
{
    sl_note_event_wait(event);
    begin_call("cudaEventSynchronize");
    return end_call(__real_cudaEventSynchronize(event));
}

cudaError_t __wrap_cudaStreamDestroy(cudaStream_t stream)
{
    sl_note_destroyed(stream);
    return __real_cudaStreamDestroy(stream);
}

/* It waits for the GPU, which may still be using the memory. */
cudaError_t __wrap_cudaFree(void *memory)
{
    if (memory) {
        sl_note_free(memory);
        sl_note_wait(NULL);
    }
    begin_call("cudaFree");
    cudaError_t error = end_call(__real_cudaFree(memory));
    if (error == cudaErrorInvalidValue)
        sl_note_failed_free(__builtin_return_address(0));
    return error;
}
