#include "report/terminal/timeline_text.h"

#include "base/text.h"
#include "report/charts/timeline.h"

#include <string.h>

#define INDENT 4
#define BUSY_WIDTH 10 /* " 100% busy" */
#define LEAST_CELLS 10
#define MOST_LANES 20
#define MOST_TOTALS 3

/* A cell in which nothing happens. */
#define IDLE ACTIVITY_COUNT

static const struct {
    const char *letter;
    Ink ink;
} looks[IDLE + 1] = {
    [ACTIVITY_WORK] = {"#", INK_GREEN},         [ACTIVITY_WAIT] = {".", INK_DIM},
    [ACTIVITY_MPI] = {"m", INK_YELLOW},         [ACTIVITY_KERNEL] = {"K", INK_GREEN},
    [ACTIVITY_COPY_IN] = {">", INK_YELLOW},     [ACTIVITY_COPY_OUT] = {"<", INK_RED},
    [ACTIVITY_COPY_WITHIN] = {"=", INK_YELLOW}, [IDLE] = {" ", INK_DIM},
};

/* A cell may cover many short spans. Of its activities it shows the one that is owed the most
 * cells, so that a lane that waits a third of the time has a third of its cells say so. */
static Activity choose(Shares shares, double seconds, double owed[IDLE + 1])
{
    Activity chosen = IDLE;
    double idle = 1;
    gboolean has_chosen = FALSE;
    for (Activity activity = 0; activity <= IDLE; activity++) {
        double share = activity == IDLE ? idle : shares.of[activity] / seconds;
        idle -= share;
        owed[activity] += share;
        if (share > 0.02 && (!has_chosen || owed[activity] > owed[chosen])) {
            chosen = activity;
            has_chosen = TRUE;
        }
    }
    owed[chosen]--;
    return chosen;
}

static void add_cells(GString *out, Style style, const Lane *lane, double seconds, int cells)
{
    double owed[IDLE + 1] = {0}, step = seconds / cells;
    g_autoptr(GString) run = g_string_new("");
    Activity shown = IDLE;
    for (int cell = 0; cell < cells; cell++) {
        Activity activity = choose(lane_shares(lane, cell * step, (cell + 1) * step), step, owed);
        if (activity != shown && run->len) {
            style_append(out, style, looks[shown].ink, run->str);
            g_string_truncate(run, 0);
        }
        g_string_append(run, looks[shown = activity].letter);
    }
    style_append(out, style, looks[shown].ink, run->str);
}

static void add_legend(GString *out, Style style, const Timeline *timeline)
{
    int used = 0;
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        if (!timeline_has(timeline, activity))
            continue;
        int width = 4 + (int)strlen(activity_title(activity));
        gboolean starts_line = !used || used + width > style.width;
        g_string_append(out, !starts_line ? "  " : used ? "\n    " : "    ");
        used = (starts_line ? INDENT - 2 : used) + width;
        style_append(out, style, looks[activity].ink, looks[activity].letter);
        g_string_append_printf(out, " %s", activity_title(activity));
    }
    g_string_append_c(out, '\n');
}

void terminal_timeline(GString *out, Style style, const Timeline *timeline)
{
    g_autofree char *caveats = timeline_caveats(timeline);
    g_autofree char *about = g_strdup_printf("%s. %s", timeline->call, caveats);
    style_paragraph(out, style, "Timeline: ", g_strchomp(about));

    guint lanes = MIN(timeline->lanes->len, MOST_LANES);
    int letters = 0;
    for (guint i = 0; i < lanes; i++)
        letters = MAX(letters, (int)strlen(((const Lane *)timeline->lanes->pdata[i])->name));
    int cells = MAX(style.width - INDENT - letters - 4 - BUSY_WIDTH, LEAST_CELLS);
    for (guint i = 0; i < lanes; i++) {
        const Lane *lane = timeline->lanes->pdata[i];
        g_string_append_printf(out, "    %-*s |", letters, lane->name);
        add_cells(out, style, lane, timeline->seconds, cells);
        g_string_append_printf(out, "| %3.0f%% busy\n", 100 * lane_busy_share(timeline, lane));
    }
    g_autofree char *length = text_duration(timeline->seconds);
    g_string_append_printf(out, "    %*s 0%*s\n", letters, "", cells + 1, length);
    if (lanes < timeline->lanes->len)
        g_string_append_printf(out, "    and %u more lanes, which the trace has\n",
                               timeline->lanes->len - lanes);
    add_legend(out, style, timeline);

    g_autoptr(GArray) totals = timeline_totals(timeline);
    for (guint i = 0; i < MIN(totals->len, MOST_TOTALS); i++) {
        g_autofree char *text = total_text(&g_array_index(totals, Total, i));
        style_paragraph(out, style, i ? "          " : "Longest:  ", text);
    }
}
