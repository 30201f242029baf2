#include "timeline.h"

#include "watch.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* To read a thread's CPU time is a system call. In a span shorter than this the thread cannot have
 * lost its core for long, so the cheap wall clock serves. */
#define SHORT_SPAN_SECONDS 5e-6

SlTimeline *sl_timeline;
double (*sl_timeline_clock)(void);

static double read_clock(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double sl_timeline_now(void)
{
    return sl_timeline_clock ? sl_timeline_clock()
                             : read_clock(CLOCK_MONOTONIC) - sl_timeline->origin;
}

void sl_timeline_cut(void)
{
    if (sl_timeline && !sl_timeline->is_cut) {
        sl_timeline->cut_at = sl_timeline_now();
        sl_timeline->is_cut = true;
    }
}

SlEvent *sl_timeline_add(SlEvent event, const char *name)
{
    SlTimeline *timeline = sl_timeline;
    if (!timeline)
        return NULL;
    uint64_t index = __atomic_fetch_add(&timeline->event_count, 1, __ATOMIC_RELAXED);
    if (index >= SL_MOST_EVENTS) {
        sl_timeline_cut();
        return NULL;
    }
    if (name)
        memccpy(event.name, name, '\0', sizeof event.name - 1);
    timeline->events[index] = event;
    return &timeline->events[index];
}

static void end_span(SlThreadState *current, double end)
{
    double used = end - current->start;
    if (used > SHORT_SPAN_SECONDS) {
        double cpu_seconds = read_clock(CLOCK_THREAD_CPUTIME_ID);
        used = cpu_seconds > current->cpu_seconds ? cpu_seconds - current->cpu_seconds : 0;
        current->cpu_seconds = cpu_seconds;
    } else {
        current->cpu_seconds += used;
    }
    if (current->kind == SL_WORKING && current->lane == 0)
        sl_timeline->working_seconds += used;
    if (current->event) {
        current->event->end = end;
        current->event->cpu_seconds = (float)used;
    }
}

SlEvent *sl_timeline_switch(SlEventKind kind, const char *name, const void *site)
{
    if (!sl_timeline)
        return NULL;
    static SlThreadState only_thread;
    SlThreadState *current = sl_timeline_thread ? sl_timeline_thread() : &only_thread;
    double now = sl_timeline_now();
    if (current->call == sl_calls_made)
        end_span(current, now);
    else
        current->cpu_seconds = read_clock(CLOCK_THREAD_CPUTIME_ID);
    current->call = sl_calls_made;
    current->kind = kind;
    SlEvent event = {now, -1, (uintptr_t)site, .kind = kind, .lane = current->lane};
    current->event =
        kind == SL_NO_EVENT || sl_timeline->is_cut ? NULL : sl_timeline_add(event, name);
    /* Last, so that the recording does not count as the program's work. */
    current->start = sl_timeline_now();
    return current->event;
}

void sl_timeline_resume_work(void)
{
    sl_timeline_switch(SL_WORKING, NULL, NULL);
}

static SlTimeline *map_file(void)
{
    char name[32];
    snprintf(name, sizeof name, SL_TIMELINE_FILE, sl_status_number);
    FILE *file = sl_evidence_create(name);
    void *mapped = MAP_FAILED;
    if (file && ftruncate(fileno(file), sizeof(SlTimeline)) == 0)
        mapped =
            mmap(NULL, sizeof(SlTimeline), PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
    if (mapped == MAP_FAILED)
        sl_abort(SL_FAULT_MACHINE, "cannot write the timeline: %s", strerror(errno));
    fclose(file);
    return mapped;
}

/* A thread may outlive the call, so the file stays mapped. */
static SlTimeline *file_in_memory;

void sl_timeline_prepare(void)
{
    if (!sl_options.records_timeline)
        return;
    if (!file_in_memory)
        file_in_memory = map_file();
    memset(file_in_memory, 0, sizeof *file_in_memory);
}

void sl_timeline_begin(void)
{
    if (!sl_options.records_timeline)
        return;
    sl_timeline = file_in_memory;
    sl_timeline->origin = read_clock(CLOCK_MONOTONIC);
    if (sl_timeline_model_begin)
        sl_timeline_model_begin();
    sl_timeline_resume_work();
}

void sl_timeline_end(void)
{
    if (!sl_timeline)
        return;
    if (sl_timeline_model_end)
        sl_timeline_model_end();
    sl_timeline_switch(SL_NO_EVENT, NULL, NULL);
    sl_timeline->is_complete = true;
    sl_timeline = NULL;
    /* The judge may be on another node. */
    if (sl_status_publish)
        msync(file_in_memory, sizeof *file_in_memory, MS_SYNC);
}
