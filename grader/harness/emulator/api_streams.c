/* Streams and events. Work is done in the order in which it is asked for, so nothing ever waits. */
#include "emulator.h"

#include <stdlib.h>
#include <time.h>

typedef enum { UNUSED, STREAM, EVENT } HandleKind;

typedef struct {
    HandleKind kind;
    unsigned flags;
    double milliseconds; /* when an event was recorded, or 0 */
} Handle;

/* A handle's value is its place here, past those of the built-in streams. None is used twice. */
#define FIRST_HANDLE 16
static Handle *handles;
static size_t handle_count;

static void *handle_new(HandleKind kind, unsigned flags)
{
    handles = emu_must_have(reallocarray(handles, handle_count + 1, sizeof *handles));
    handles[handle_count] = (Handle){kind, flags, 0};
    return (void *)(FIRST_HANDLE + handle_count++);
}

static Handle *handle_of(const void *value, HandleKind kind)
{
    size_t place = (uintptr_t)value - FIRST_HANDLE;
    return place < handle_count && handles[place].kind == kind ? &handles[place] : NULL;
}

static cudaError_t valid_if(bool valid)
{
    return emu_result(valid ? cudaSuccess : cudaErrorInvalidResourceHandle);
}

static cudaError_t destroy(Handle *handle)
{
    if (handle)
        handle->kind = UNUSED;
    return valid_if(handle);
}

bool emu_is_stream(cudaStream_t stream)
{
    return !stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread ||
           handle_of(stream, STREAM);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    if (!stream || flags > cudaStreamNonBlocking)
        return emu_result(cudaErrorInvalidValue);
    *stream = handle_new(STREAM, flags);
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority)
{
    (void)priority;
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    return destroy(handle_of(stream, STREAM));
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    sl_note_wait(stream);
    return valid_if(emu_is_stream(stream));
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    return valid_if(emu_is_stream(stream));
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    (void)flags;
    return valid_if(emu_is_stream(stream) && handle_of(event, EVENT));
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    if (emu_is_stream(stream))
        function(data);
    return valid_if(emu_is_stream(stream));
}

cudaError_t cudaDeviceSynchronize(void)
{
    sl_note_wait(NULL);
    return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    if (!event)
        return emu_result(cudaErrorInvalidValue);
    *event = handle_new(EVENT, flags);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    return destroy(handle_of(event, EVENT));
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    Handle *handle = emu_is_stream(stream) ? handle_of(event, EVENT) : NULL;
    sl_note_recorded(event, stream);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (handle)
        handle->milliseconds = 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
    return valid_if(handle);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    sl_note_event_wait(event);
    return valid_if(handle_of(event, EVENT));
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    return valid_if(handle_of(event, EVENT));
}

static bool has_time(const Handle *event)
{
    return event && event->milliseconds > 0 && !(event->flags & cudaEventDisableTiming);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    const Handle *first = handle_of(start, EVENT), *second = handle_of(end, EVENT);
    if (!has_time(first) || !has_time(second))
        return valid_if(false);
    *milliseconds = (float)(second->milliseconds - first->milliseconds);
    return cudaSuccess;
}
