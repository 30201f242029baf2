#include "report/charts/timeline.h"

#include "base/text.h"
#include "report/charts/svg.h"

#include <math.h>
#include <string.h>

#define TOP 84
#define LANE_HEIGHT 20
#define LANE_PITCH 26
#define LETTER_WIDTH 7.2
#define BUSY_WIDTH 44
#define LEAST_EDGED_WIDTH 5
#define MOST_LANES 128
#define MOST_TOTALS 5

/* They differ in lightness too, for those who see few colours. */
static const struct {
    const char *fill, *ink;
} colours[ACTIVITY_COUNT] = {
    [ACTIVITY_WORK] = {SVG_MEASURED, "white"},     [ACTIVITY_WAIT] = {"#c9ced6", SVG_INK},
    [ACTIVITY_MPI] = {"#f0a830", SVG_INK},         [ACTIVITY_KERNEL] = {"#0f6b45", "white"},
    [ACTIVITY_COPY_IN] = {"#8fd0f5", SVG_INK},     [ACTIVITY_COPY_OUT] = {"#d98cb8", SVG_INK},
    [ACTIVITY_COPY_WITHIN] = {"#5b3a9e", "white"},
};

char *total_text(const Total *total)
{
    g_autofree char *label = span_label(&total->first);
    g_autofree char *time = text_duration(total->seconds);
    g_autofree char *count = text_count(total->count);
    g_autofree char *size = total->bytes > 0 ? text_size(total->bytes) : NULL;
    return g_strdup_printf("%s: %s, %s%s%s%s", label, time, total->count == 1 ? "once" : count,
                           total->count == 1 ? "" : " times", size ? ", " : "", size ? size : "");
}

double lane_busy_share(const Timeline *timeline, const Lane *lane)
{
    Shares shares = lane_shares(lane, 0, timeline->seconds);
    double busy = 0;
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        busy += activity == ACTIVITY_WAIT || activity == ACTIVITY_MPI ? 0 : shares.of[activity];
    return busy / timeline->seconds;
}

gboolean timeline_has(const Timeline *timeline, Activity activity)
{
    for (guint i = 0; i < timeline->lanes->len; i++)
        if (lane_shares(timeline->lanes->pdata[i], 0, timeline->seconds).of[activity] > 0)
            return TRUE;
    return FALSE;
}

typedef struct {
    const Timeline *timeline;
    int left, width;
} Chart;

/* The height of each activity in one column of pixels. */
typedef struct {
    int of[ACTIVITY_COUNT];
} Column;

static Column column_at(const Chart *chart, const Lane *lane, int x)
{
    double step = chart->timeline->seconds / chart->width;
    Shares shares = lane_shares(lane, x * step, (x + 1) * step);
    Column column;
    double sum = 0;
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        double below = round(sum);
        sum += LANE_HEIGHT * shares.of[activity] / step;
        column.of[activity] = (int)(round(sum) - below);
    }
    return column;
}

/* Spans may be far narrower than a pixel, so each column is divided among those that it covers. */
static void draw_columns(GString *out, const Chart *chart, const Lane *lane, double top)
{
    for (int x = 0, end = 0; x < chart->width; x = end) {
        Column column = column_at(chart, lane, x), next = column;
        while (++end < chart->width &&
               (next = column_at(chart, lane, end), memcmp(&next, &column, sizeof next) == 0))
            ;
        double y = top + LANE_HEIGHT;
        for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
            y -= column.of[activity];
            if (column.of[activity])
                svg_box(out, chart->left + x, y, end - x, column.of[activity],
                        colours[activity].fill);
        }
    }
}

static void draw_wide_spans(GString *out, const Chart *chart, const Lane *lane, double top)
{
    double scale = chart->width / chart->timeline->seconds;
    for (guint i = 0; i < lane->spans->len; i++) {
        const Span *span = &g_array_index(lane->spans, Span, i);
        double x = chart->left + span->start * scale, width = (span->end - span->start) * scale;
        if (width >= LEAST_EDGED_WIDTH)
            svg_box(out, floor(x), top, 1, LANE_HEIGHT, "white");
        g_autofree char *label = width > LEAST_EDGED_WIDTH ? span_label(span) : NULL;
        if (label && span->activity != ACTIVITY_WORK &&
            width > LETTER_WIDTH * (double)(strlen(label) + 1))
            svg_text(out, x + width / 2, top + 14.5, "middle", colours[span->activity].ink, "%s",
                     label);
    }
}

static void draw_axis(GString *out, const Chart *chart, double bottom)
{
    double seconds = chart->timeline->seconds;
    double step = axis_from_zero(NULL, seconds).step;
    for (int i = 0; i * step <= seconds; i++) {
        double x = chart->left + chart->width * i * step / seconds;
        g_autofree char *time = i ? text_duration(i * step) : g_strdup("0");
        svg_box(out, round(x), TOP - 6, 1, bottom - TOP + 8, SVG_FAINT);
        svg_text(out, x, bottom + 18, "middle", SVG_MUTED, "%s", time);
    }
}

static void draw_legend(GString *out, const Timeline *timeline, double *y)
{
    double x = SVG_MARGIN;
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        if (!timeline_has(timeline, activity))
            continue;
        double width = 36 + LETTER_WIDTH * (double)strlen(activity_title(activity));
        if (x + width > SVG_WIDTH) {
            x = SVG_MARGIN;
            *y += LANE_PITCH;
        }
        svg_box(out, x, *y - 11, 13, 13, colours[activity].fill);
        svg_text(out, x + 19, *y, "start", SVG_INK, "%s", activity_title(activity));
        x += width;
    }
}

char *timeline_svg(const Timeline *timeline, const char *exercise)
{
    guint lanes = MIN(timeline->lanes->len, MOST_LANES);
    gsize letters = 0;
    for (guint i = 0; i < lanes; i++)
        letters = MAX(letters, strlen(((const Lane *)timeline->lanes->pdata[i])->name));
    Chart chart = {timeline, SVG_MARGIN + (int)(LETTER_WIDTH * (double)letters) + 10, 0};
    chart.width = SVG_WIDTH - SVG_MARGIN - BUSY_WIDTH - chart.left;

    g_autoptr(GString) body = g_string_new("");
    g_autofree char *length = text_duration(timeline->seconds);
    g_autofree char *summary = g_strdup_printf("%s, %s%s", timeline->call, length,
                                               timeline->is_modelled ? " (modelled)" : "");
    svg_text(body, SVG_MARGIN, 54, "start", SVG_MUTED, "%s", summary);
    svg_text(body, SVG_WIDTH - SVG_MARGIN, TOP - 8, "end", SVG_MUTED, "busy");
    double y = TOP + lanes * LANE_PITCH;
    draw_axis(body, &chart, y - 4);
    for (guint i = 0; i < lanes; i++) {
        const Lane *lane = timeline->lanes->pdata[i];
        double top = TOP + i * LANE_PITCH;
        svg_text(body, SVG_MARGIN, top + 14.5, "start", SVG_INK, "%s", lane->name);
        svg_text(body, SVG_WIDTH - SVG_MARGIN, top + 14.5, "end", SVG_INK, "%.0f%%",
                 100 * lane_busy_share(timeline, lane));
        draw_columns(body, &chart, lane, top);
        draw_wide_spans(body, &chart, lane, top);
    }
    y += 46;
    draw_legend(body, timeline, &y);
    y += 30;
    g_autoptr(GArray) totals = timeline_totals(timeline);
    for (guint i = 0; i < MIN(totals->len, MOST_TOTALS); i++) {
        g_autofree char *text = total_text(&g_array_index(totals, Total, i));
        y = svg_paragraph(body, y, text);
    }
    g_autofree char *caveats = timeline_caveats(timeline);
    if (*caveats)
        y = svg_paragraph(body, y + 10, caveats);
    if (lanes < timeline->lanes->len)
        y = svg_paragraph(body, y, "The trace has further lanes.");
    g_autofree char *title = g_strdup_printf("%s: timeline", exercise);
    return svg_document(title, summary, y + 4, body);
}
