#include "cli/grade_output.h"

#include "cli/output.h"
#include "report/terminal.h"

#include <math.h>

static char *time_left(double seconds)
{
    return seconds < 90 ? g_strdup_printf("%.0f s left", ceil(seconds))
                        : g_strdup_printf("%.0f min left", seconds / 60);
}

void grade_print_progress(const json_t *record, Progress progress)
{
    g_autofree char *person = style_printable(json_get_text(record, "person"));
    g_autofree char *left = time_left(progress.seconds_left);
    g_autoptr(GString) row = g_string_new("");
    g_string_printf(row, "%4u/%u %12s  %s%*s %-16s ", progress.done, progress.count,
                    progress.done < progress.count ? left : "", person,
                    (int)MAX(0, 16 - g_utf8_strlen(person, -1)), "",
                    json_get_text(record, "exercise"));
    terminal_verdict(row, style_for(stdout), record);
    g_string_append_c(row, '\n');
    if (progress.failure)
        style_paragraph(row, style_for(stdout), "    The old grade is kept: ", progress.failure);
    print_text(row->str);
}

static void print_summary(const Queue *queue)
{
    g_autoptr(GString) out = g_string_new("");
    g_string_printf(out, "\n%u of %u submissions have a grade in %s.\n", queue->total - queue->open,
                    queue->total, queue->results);
    if (queue->open)
        g_string_append_printf(out, "%u %s still open:\n", queue->open,
                               queue->open == 1 ? "is" : "are");
    for (guint i = 0; i < queue->reasons->len; i++) {
        const Reason *reason = &g_array_index(queue->reasons, Reason, i);
        g_autofree char *text = reason->count == 1
                                    ? g_strdup(reason->example)
                                    : g_strdup_printf("%u like %s", reason->count, reason->example);
        style_paragraph(out, style_for(stdout), "- ", g_strchomp(text));
    }
    print_text(out->str);
}

ExitStatus grade_conclude(const Queue *queue, const Intake *intake)
{
    print_summary(queue);
    for (char **remark = intake->remarks->items; *remark; remark++)
        print_complaint(*remark);
    return queue->open || intake->unsettled ? EXIT_NO_GRADE : EXIT_OK;
}
