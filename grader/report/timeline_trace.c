#include "report/timeline_trace.h"

#include <math.h>

/* Takes over `event`. One at a time, as there may be hundreds of thousands. */
static void add_event(GString *out, json_t *event)
{
    g_autofree char *line = json_line(event);
    g_string_append_printf(out, "%s\n%s", out->str[out->len - 1] == '[' ? "" : ",", line);
    json_decref(event);
}

static void add_metadata(GString *out, const char *what, int process, int thread, json_t *arguments)
{
    add_event(out, json_pack("{s:s, s:s, s:i, s:i, s:o}", "ph", "M", "name", what, "pid", process,
                             "tid", thread, "args", arguments));
}

/* The format counts microseconds, and a viewer nanoseconds. If an end and the next start were
 * rounded apart, the two spans would overlap, and one would be dropped. */
static void add_span(GString *out, const Span *span, int process, int thread)
{
    double start = ceil(span->start * 1e9), end = floor(span->end * 1e9) - 1;
    json_t *arguments = json_object();
    if (span->line)
        json_object_set_new(arguments, "line", json_integer(span->line));
    if (span->bytes > 0)
        json_object_set_new(arguments, "bytes", json_figure(span->bytes));
    add_event(out,
              json_pack("{s:s, s:s, s:s, s:i, s:i, s:f, s:f, s:o}", "ph", "X", "name", span->name,
                        "cat", activity_key(span->activity), "pid", process, "tid", thread, "ts",
                        start / 1e3, "dur", fmax(end - start, 0) / 1e3, "args", arguments));
}

char *timeline_trace(const Timeline *timeline, const char *exercise)
{
    GString *out = g_string_new("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
    int named = -1;
    /* A viewer takes a thread with its process's number for the main one, so they are kept apart.
     */
    int thread = (int)timeline->lanes->len + 1;
    for (guint i = 0; i < timeline->lanes->len; i++) {
        const Lane *lane = timeline->lanes->pdata[i];
        int process = lane->rank + 1;
        thread++;
        if (lane->rank != named) {
            g_autofree char *rank = g_strdup_printf(", rank %d", named = lane->rank);
            g_autofree char *name =
                g_strconcat(exercise, timeline->has_ranks ? rank : "",
                            timeline->is_modelled ? " (modelled times)" : "", NULL);
            add_metadata(out, "process_name", process, 0,
                         json_pack("{s:o}", "name", json_text(name)));
        }
        add_metadata(out, "thread_name", process, thread, json_pack("{s:s}", "name", lane->name));
        for (guint k = 0; k < lane->spans->len; k++)
            add_span(out, &g_array_index(lane->spans, Span, k), process, thread);
    }
    g_autofree char *caveats = timeline_caveats(timeline);
    g_autoptr(json_t) about = json_pack("{s:s, s:s}", "case", timeline->call, "note", caveats);
    g_autofree char *line = json_line(about);
    g_string_append_printf(out, "\n],\"otherData\":%s}\n", line);
    return g_string_free(out, FALSE);
}
