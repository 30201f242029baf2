#include "tools/timeline.h"

#include "base/text.h"
#include "checkers/lines.h"

#include <math.h>

/* Each takes a run of addr2line. */
#define MOST_SITES 64
/* Of the time that threads spent on work, the part in which they ran. */
#define LEAST_RUNNING 0.75
#define MOST_TOTALS_IN_SUMMARY 10

static const struct {
    SlEventKind recorded;
    const char *key, *title;
} activities[ACTIVITY_COUNT] = {
    [ACTIVITY_WORK] = {SL_WORKING, "work", "work"},
    [ACTIVITY_WAIT] = {SL_WAITING, "wait", "waiting"},
    [ACTIVITY_MPI] = {SL_IN_MPI, "mpi", "MPI call"},
    [ACTIVITY_KERNEL] = {SL_KERNEL_RUNS, "kernel", "kernel"},
    [ACTIVITY_COPY_IN] = {SL_COPY_TO_DEVICE, "copy_to_device", "copy to the device"},
    [ACTIVITY_COPY_OUT] = {SL_COPY_TO_HOST, "copy_to_host", "copy to the host"},
    [ACTIVITY_COPY_WITHIN] = {SL_COPY_WITHIN, "copy_on_device", "copy on the device"},
};

const char *activity_title(Activity activity)
{
    return activities[activity].title;
}

const char *activity_key(Activity activity)
{
    return activities[activity].key;
}

static void lane_free(gpointer data)
{
    Lane *lane = data;
    g_free(lane->name);
    g_array_unref(lane->spans);
    g_free(lane);
}

void timeline_free(Timeline *timeline)
{
    g_free(timeline->call);
    g_ptr_array_unref(timeline->lanes);
    g_free(timeline);
}

typedef struct {
    const Trial *trial;
    const char *program;
    const GPtrArray *recordings;
    int ranks;
    Timeline *timeline;
    GHashTable *places; /* a Location for each site */
} Reader;

static Location place_of(Reader *reader, const guint64 *site)
{
    const Location *known = g_hash_table_lookup(reader->places, site);
    if (known || g_hash_table_size(reader->places) >= MOST_SITES)
        return known ? *known : (Location){0};
    const Sources *sources = reader->trial->sources;
    Location place = location_of_return(reader->program, *site, sources);
    if (g_strcmp0(place.file, sources->files[0].name) == 0)
        place.file = NULL;
    g_hash_table_insert(reader->places, (gpointer)site, g_memdup2(&place, sizeof place));
    return place;
}

static gboolean is_on_device(const SlEvent *event)
{
    return event->kind >= SL_KERNEL_RUNS;
}

static char *lane_name(const Reader *reader, int rank, const SlEvent *event)
{
    const Toolchain *toolchain = reader->trial->toolchain;
    const Model *model = toolchain->model;
    GString *name = g_string_new("");
    if (reader->timeline->has_ranks)
        g_string_printf(name, "rank %d%s", rank,
                        model->offloads || toolchain->threads_a_rank ? ", " : "");
    const char *stream = model->has_streams ? "stream" : "queue";
    if (is_on_device(event) && event->lane == 0)
        g_string_append_printf(name, "default %s", stream);
    else if (is_on_device(event))
        g_string_append_printf(name, "%s %d", stream, event->lane);
    else if (model->offloads)
        g_string_append(name, "host");
    else if (model->workers != WORKERS_RANKS || toolchain->threads_a_rank)
        g_string_append_printf(name, "thread %d", event->lane);
    return g_string_free(name, FALSE);
}

static int compare_lanes(const SlEvent *a, const SlEvent *b)
{
    int side = is_on_device(a) - is_on_device(b);
    return side ? side : (a->lane > b->lane) - (a->lane < b->lane);
}

static int by_lane_and_time(gconstpointer left, gconstpointer right)
{
    const SlEvent *a = *(const SlEvent *const *)left, *b = *(const SlEvent *const *)right;
    int lanes = compare_lanes(a, b);
    return lanes ? lanes : (a->start > b->start) - (a->start < b->start);
}

/* ACTIVITY_COUNT for an event that takes no time. */
static Activity activity_of(const SlEvent *event)
{
    Activity activity = 0;
    while (activity < ACTIVITY_COUNT && (int)activities[activity].recorded != event->kind)
        activity++;
    return activity;
}

static void add_span(Reader *reader, Lane *lane, const SlEvent *event, double shift)
{
    GArray *spans = lane->spans;
    double free_from = spans->len ? g_array_index(spans, Span, spans->len - 1).end : 0;
    double start = fmax(event->start + shift, free_from);
    double end = fmin(event->end + shift, reader->timeline->seconds);
    if (end <= start)
        return;
    Activity activity = activity_of(event);
    g_autofree char *name = g_utf8_make_valid(event->name, -1);
    Location place = place_of(reader, &event->site);
    Span span = {start,      end,
                 activity,   g_intern_string(*name ? name : activity_title(activity)),
                 place.line, (double)event->bytes,
                 place.file};
    g_array_append_val(spans, span);
}

static const Recording *recording_of(const Reader *reader, int rank)
{
    return reader->recordings->pdata[rank];
}

/* Ranks leave their barrier at different times. Only on one node do they share a clock. */
static double shift_of(const Reader *reader, int rank)
{
    if (reader->trial->toolchain->nodes > 1 || reader->timeline->is_modelled)
        return 0;
    double origin = recording_of(reader, rank)->origin, first = origin;
    for (int other = 0; other < reader->ranks; other++)
        if (recording_of(reader, other)->events->len)
            first = fmin(first, recording_of(reader, other)->origin);
    return origin - first;
}

static void add_lanes(Reader *reader, int rank)
{
    GArray *events = recording_of(reader, rank)->events;
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < events->len; i++)
        if (activity_of(&g_array_index(events, SlEvent, i)) != ACTIVITY_COUNT)
            g_ptr_array_add(sorted, &g_array_index(events, SlEvent, i));
    g_ptr_array_sort(sorted, by_lane_and_time);
    double shift = shift_of(reader, rank);
    Lane *lane = NULL;
    for (guint i = 0; i < sorted->len; i++) {
        if (!lane || compare_lanes(sorted->pdata[i - 1], sorted->pdata[i])) {
            Lane empty = {lane_name(reader, rank, sorted->pdata[i]), rank,
                          g_array_new(FALSE, FALSE, sizeof(Span))};
            g_ptr_array_add(reader->timeline->lanes, lane = g_memdup2(&empty, sizeof empty));
        }
        add_span(reader, lane, sorted->pdata[i], shift);
    }
}

/* A timeline ends where the first of its recordings ran out of room. */
static void find_end(const Reader *reader)
{
    Timeline *timeline = reader->timeline;
    double cut = INFINITY;
    for (int rank = 0; rank < reader->ranks; rank++) {
        const Recording *recording = recording_of(reader, rank);
        double shift = shift_of(reader, rank);
        for (guint i = 0; i < recording->events->len; i++)
            timeline->seconds =
                fmax(timeline->seconds, g_array_index(recording->events, SlEvent, i).end + shift);
        if (recording->is_cut)
            cut = fmin(cut, recording->cut_at + shift);
        timeline->is_partial |= recording->is_cut || !recording->is_complete;
    }
    timeline->seconds = fmin(timeline->seconds, cut);
}

static gboolean was_crowded(const Reader *reader)
{
    double seconds = 0, cpu_seconds = 0;
    for (int rank = 0; rank < reader->ranks; rank++) {
        const GArray *events = recording_of(reader, rank)->events;
        for (guint i = 0; i < events->len; i++) {
            const SlEvent *event = &g_array_index(events, SlEvent, i);
            if (event->kind == SL_WORKING && event->cpu_seconds > 0) {
                seconds += event->end - event->start;
                cpu_seconds += event->cpu_seconds;
            }
        }
    }
    return !reader->trial->toolchain->model->offloads && cpu_seconds < LEAST_RUNNING * seconds;
}

Timeline *timeline_new(const Trial *trial, const Call *call)
{
    g_autofree char *name = trial_name_call(trial, call);
    return timeline_of_recordings(trial, name, call->program, call->recordings);
}

Timeline *timeline_of_recordings(const Trial *trial, const char *name, const char *program,
                                 const GPtrArray *recordings)
{
    Timeline *timeline = g_new0(Timeline, 1);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    Reader reader = {trial, program, recordings, (int)recordings->len, timeline, places};
    timeline->call = g_strdup(name);
    timeline->is_modelled = recording_of(&reader, 0)->is_modelled;
    timeline->has_ranks = trial->toolchain->model->workers == WORKERS_RANKS;
    timeline->lanes = g_ptr_array_new_with_free_func(lane_free);
    timeline->was_crowded = was_crowded(&reader);
    find_end(&reader);
    for (int rank = 0; rank < reader.ranks; rank++)
        add_lanes(&reader, rank);
    return timeline;
}

Shares lane_shares(const Lane *lane, double from, double to)
{
    const Span *spans = (const Span *)(void *)lane->spans->data;
    guint low = 0, high = lane->spans->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (spans[middle].end <= from)
            low = middle + 1;
        else
            high = middle;
    }
    Shares shares = {0};
    for (guint i = low; i < lane->spans->len && spans[i].start < to; i++)
        shares.of[spans[i].activity] += fmin(spans[i].end, to) - fmax(spans[i].start, from);
    return shares;
}

static void add_to_total(GArray *totals, const Span *span)
{
    guint i = 0;
    while (i < totals->len && (g_array_index(totals, Total, i).first.name != span->name ||
                               g_array_index(totals, Total, i).first.line != span->line ||
                               g_array_index(totals, Total, i).first.file != span->file))
        i++;
    if (i == totals->len)
        g_array_append_vals(totals, &(Total){.first = *span}, 1);
    Total *total = &g_array_index(totals, Total, i);
    total->seconds += span->end - span->start;
    total->bytes += span->bytes;
    total->count++;
}

static int longest_first(gconstpointer left, gconstpointer right)
{
    double a = ((const Total *)left)->seconds, b = ((const Total *)right)->seconds;
    return (a < b) - (a > b);
}

GArray *timeline_totals(const Timeline *timeline)
{
    GArray *totals = g_array_new(FALSE, FALSE, sizeof(Total));
    for (guint i = 0; i < timeline->lanes->len; i++) {
        const GArray *spans = ((const Lane *)timeline->lanes->pdata[i])->spans;
        for (guint k = 0; k < spans->len; k++)
            if (g_array_index(spans, Span, k).activity != ACTIVITY_WORK)
                add_to_total(totals, &g_array_index(spans, Span, k));
    }
    g_array_sort(totals, longest_first);
    return totals;
}

char *span_label(const Span *span)
{
    return span->line ? g_strdup_printf("%s at line %d%s%s", span->name, span->line,
                                        span->file ? " of " : "", span->file ?: "")
                      : g_strdup(span->name);
}

char *timeline_caveats(const Timeline *timeline)
{
    g_autofree char *length = text_duration(timeline->seconds);
    g_autofree char *partial = g_strdup_printf("Only the first %s were recorded.", length);
    g_autoptr(Words) sentences = words_of(
        timeline->is_modelled
            ? "It ran on the emulator, so the durations come from a model of a typical GPU and "
              "are not measured. The order is the one that the code allows."
            : NULL,
        timeline->was_crowded
            ? "The work was often interrupted, as on a busy machine, so it looks longer than it is."
            : NULL,
        timeline->is_partial ? partial : NULL);
    return words_join(sentences, " ");
}

static json_t *lane_summary(const Lane *lane, double seconds)
{
    Shares shares = lane_shares(lane, 0, seconds);
    json_t *by_activity = json_object();
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        if (shares.of[activity] > 0)
            json_object_set_new(by_activity, activity_key(activity),
                                json_figure(shares.of[activity]));
    return json_pack("{s:s, s:o}", "name", lane->name, "seconds", by_activity);
}

static json_t *total_summary(const Total *total)
{
    const Span *first = &total->first;
    return json_pack("{s:s, s:s, s:o, s:o?, s:i, s:f, s:f}", "name", first->name, "kind",
                     activity_key(first->activity), "file", json_text(first->file), "line",
                     first->line ? json_integer(first->line) : NULL, "count", (int)total->count,
                     "seconds", total->seconds, "bytes", total->bytes);
}

json_t *timeline_summary(const Timeline *timeline)
{
    json_t *lanes = json_array(), *longest = json_array();
    for (guint i = 0; i < timeline->lanes->len; i++)
        json_array_append_new(lanes, lane_summary(timeline->lanes->pdata[i], timeline->seconds));
    g_autoptr(GArray) totals = timeline_totals(timeline);
    for (guint i = 0; i < MIN(totals->len, MOST_TOTALS_IN_SUMMARY); i++)
        json_array_append_new(longest, total_summary(&g_array_index(totals, Total, i)));
    return json_pack("{s:s, s:f, s:b, s:b, s:o, s:o}", "case", timeline->call, "seconds",
                     timeline->seconds, "modelled", timeline->is_modelled, "partial",
                     timeline->is_partial, "lanes", lanes, "longest", longest);
}
