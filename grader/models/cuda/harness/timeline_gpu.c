#include "timeline_gpu.h"

/* A few thousand events slow the GPU's queues little, and are more than a picture can show. */
#define MOST_WORKS 2048
#define MOST_STREAMS 64

cudaError_t __real_cudaEventRecord(cudaEvent_t event, cudaStream_t stream);
cudaError_t __real_cudaEventSynchronize(cudaEvent_t event);

static struct {
    cudaEvent_t before, after;
    SlEvent event;
} works[MOST_WORKS];
static int work_count;

static cudaEvent_t origin;
static double origin_seconds;
static cudaStream_t streams[MOST_STREAMS];
static int stream_count;

void sl_timeline_model_begin(void)
{
    if (!origin) {
        cudaEventCreate(&origin);
        for (int i = 0; i < MOST_WORKS; i++) {
            cudaEventCreate(&works[i].before);
            cudaEventCreate(&works[i].after);
        }
    }
    work_count = stream_count = 0;
    __real_cudaEventRecord(origin, NULL);
    __real_cudaEventSynchronize(origin);
    origin_seconds = sl_timeline_now();
}

static int lane_of(cudaStream_t stream)
{
    if (!stream || stream == cudaStreamLegacy)
        return 0;
    int i = 0;
    while (i < stream_count && streams[i] != stream)
        i++;
    if (i == stream_count && stream_count < MOST_STREAMS)
        streams[stream_count++] = stream;
    return i + 1;
}

/* An event would become a part of the graph. */
static bool is_captured(cudaStream_t stream)
{
    enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    return cudaStreamIsCapturing(stream, &status) != cudaSuccess ||
           status != cudaStreamCaptureStatusNone;
}

int sl_cuda_before_work(cudaStream_t stream, SlEvent event)
{
    if (is_captured(stream))
        return -1;
    int number = __atomic_fetch_add(&work_count, 1, __ATOMIC_RELAXED);
    if (number >= MOST_WORKS) {
        sl_timeline_cut();
        return -1;
    }
    event.lane = lane_of(stream);
    works[number].event = event;
    __real_cudaEventRecord(works[number].before, stream);
    return number;
}

void sl_cuda_after_work(cudaStream_t stream, int number)
{
    __real_cudaEventRecord(works[number].after, stream);
}

/* Negative where it is not known. */
static double time_of(cudaEvent_t event)
{
    float milliseconds = 0;
    return cudaEventElapsedTime(&milliseconds, origin, event) == cudaSuccess
               ? origin_seconds + 1e-3 * milliseconds
               : -1;
}

/* The event before a copy passes when its stream is ready, though the bus may still be busy with
 * another stream's copy in the same direction. */
static double start_of(const SlEvent *event, int count)
{
    double start = event->start;
    for (int i = 0; i < count && event->kind != SL_KERNEL_RUNS; i++) {
        const SlEvent *other = &works[i].event;
        if (other->kind == event->kind && other->end > start && other->end < event->end)
            start = other->end;
    }
    return start;
}

/* The GPU has finished by now. */
void sl_timeline_model_end(void)
{
    sl_timeline_switch(SL_NO_EVENT, NULL, NULL);
    int count = work_count < MOST_WORKS ? work_count : MOST_WORKS;
    for (int i = 0; i < count; i++) {
        works[i].event.start = time_of(works[i].before);
        works[i].event.end = time_of(works[i].after);
    }
    cudaGetLastError();
    for (int i = 0; i < count; i++) {
        SlEvent event = works[i].event;
        event.start = start_of(&event, count);
        if (event.start >= 0 && event.end >= 0)
            sl_timeline_add(event, NULL);
    }
}
