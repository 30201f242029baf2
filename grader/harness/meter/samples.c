/* Finds strided accesses and false sharing in the sampled windows. */
#include "meter.h"

#include <stdlib.h>

/* A line counts as fetched again unless it is one of about so many that the thread used last. */
#define RECENT_LINE_BITS 8
#define LITTLE_OF_A_LINE 16
#define WRITTEN_LINE_BITS 16

typedef struct {
    uintptr_t line;
    uint64_t used_bytes;
    SlSite *strided_site; /* that fetched it, if that was moving in equal steps with gaps */
} RecentLine;

/* The writes to one cache line by the windows that stand for one moment. */
typedef struct {
    uintptr_t line;
    int moment;
    int writers, last_writer;
    uint64_t last_writers_bytes, others_bytes;
    bool has_shared_bytes;
} WrittenLine;

static WrittenLine written[1 << WRITTEN_LINE_BITS];

static size_t hash(uintptr_t line, int bits)
{
    return (size_t)(line * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits));
}

static SlSite *site_of(const SlSample *sample)
{
    return &sl_meter.sites[SL_PROBE_SITE(sample->probe)];
}

static int bytes_of(const SlSample *sample)
{
    return 1 << SL_PROBE_DETAIL(sample->probe);
}

static uint64_t bytes_in_line(const SlSample *sample)
{
    return UINT64_MAX >> (SL_CACHE_LINE - bytes_of(sample)) << sample->address % SL_CACHE_LINE;
}

static void evict(const RecentLine *recent)
{
    int used = __builtin_popcountll(recent->used_bytes);
    if (recent->strided_site && used <= LITTLE_OF_A_LINE) {
        recent->strided_site->strided++;
        recent->strided_site->strided_bytes += (uint64_t)used;
    }
}

static void follow_stride(const SlSample *sample, RecentLine *cache)
{
    SlSite *site = site_of(sample);
    uintptr_t line = sample->address / SL_CACHE_LINE;
    RecentLine *recent = &cache[hash(line, RECENT_LINE_BITS)];
    intptr_t step = (intptr_t)(sample->address - site->last_address);
    if (recent->line != line) {
        bool is_strided = step == site->last_step && labs(step) > bytes_of(sample);
        evict(recent);
        *recent = (RecentLine){line, 0, is_strided ? site : NULL};
    }
    recent->used_bytes |= bytes_in_line(sample);
    site->last_address = sample->address;
    site->last_step = step;
}

static void read_window(const SlWindow *window)
{
    RecentLine cache[1 << RECENT_LINE_BITS] = {{0}};
    for (int i = 0; i < window->count; i++) {
        const SlSample *sample = &window->samples[i];
        site_of(sample)->samples++;
        site_of(sample)->serial_samples += sl_meter.phases[window->phase].shape == SL_SHAPE_SERIAL;
        if (SL_PROBE_KIND(sample->probe) != SL_PROBE_BLOCK)
            follow_stride(sample, cache);
    }
    for (int i = 0; i < 1 << RECENT_LINE_BITS; i++)
        evict(&cache[i]);
}

/* NULL where another line has its place in the table. */
static WrittenLine *written_line(const SlSample *sample, int moment)
{
    uintptr_t line = sample->address / SL_CACHE_LINE;
    WrittenLine *entry = &written[hash(line, WRITTEN_LINE_BITS)];
    if (entry->moment != moment)
        *entry = (WrittenLine){.line = line, .moment = moment, .last_writer = -1};
    return entry->line == line ? entry : NULL;
}

static void note_write(WrittenLine *line, const SlSample *sample, int thread)
{
    if (line->last_writer != thread) {
        line->others_bytes |= line->last_writers_bytes;
        line->last_writers_bytes = 0;
        line->last_writer = thread;
        line->writers++;
    }
    line->last_writers_bytes |= bytes_in_line(sample);
    line->has_shared_bytes |= (line->last_writers_bytes & line->others_bytes) != 0;
}

static void count_write(WrittenLine *line, const SlSample *sample, int thread)
{
    (void)thread;
    if (line->writers < 2 || line->has_shared_bytes)
        return;
    site_of(sample)->shared++;
    if (line->writers > site_of(sample)->writers)
        site_of(sample)->writers = line->writers;
}

static void for_each_write(SlWindow **windows, int count, int moment,
                           void (*visit)(WrittenLine *, const SlSample *, int))
{
    for (SlWindow **window = windows; window < windows + count; window++)
        for (int i = 0; i < (*window)->count; i++) {
            const SlSample *sample = &(*window)->samples[i];
            WrittenLine *line = SL_PROBE_KIND(sample->probe) == SL_PROBE_STORE
                                    ? written_line(sample, moment)
                                    : NULL;
            if (line)
                visit(line, sample, (*window)->thread);
        }
}

static int by_moment(const void *left, const void *right)
{
    const SlWindow *a = *(SlWindow *const *)left, *b = *(SlWindow *const *)right;
    return a->phase != b->phase ? a->phase - b->phase : (int)(a->period - b->period);
}

void sl_meter_read_samples(void)
{
    int count = sl_meter.window_count < sl_meter.most_windows ? sl_meter.window_count
                                                              : sl_meter.most_windows;
    SlWindow **windows = calloc((size_t)count + 1, sizeof(SlWindow *));
    if (!windows)
        return;
    for (int i = 0; i < count; i++) {
        windows[i] = &sl_meter.windows[i];
        read_window(windows[i]);
    }
    qsort(windows, (size_t)count, sizeof(SlWindow *), by_moment);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && by_moment(&windows[first], &windows[end]) == 0)
            end++;
        for_each_write(windows + first, end - first, end, note_write);
        for_each_write(windows + first, end - first, end, count_write);
    }
    free(windows);
}
