#include "report/terminal/program_profile_text.h"

#include "base/text.h"
#include "report/terminal/terminal.h"
#include "report/terminal/timeline_text.h"

#include <math.h>

#define MOST_ROWS 8
#define LONGEST_NAME 28
#define FEW_SAMPLES 100
#define TELLING_LIBRARY 0.1
/* Of the run. With less, the rest is worth a note. */
#define MOSTLY_COMPUTING 0.6
#define SECONDS_TO_START 0.5
/* Too few samples fall outside the functions to tell a higher one. */
#define LARGEST_LIMIT 100
#define WORTH_PORTING 1.1

static char *times_text(double factor)
{
    if (factor > LARGEST_LIMIT)
        return g_strdup_printf("over %dx", LARGEST_LIMIT);
    return g_strdup_printf("%.*fx", factor < 9.95 ? 1 : 0, factor);
}

static char *details_of(const json_t *function)
{
    g_autoptr(Words) parts = words_new();
    if (json_get_text(function, "file"))
        words_addf(parts, "%s:%.0f", json_get_text(function, "file"),
                   json_get_figure(function, "line"));
    if (json_get_figure(function, "library_share") >= TELLING_LIBRARY)
        words_addf(parts, "%.0f%% in %s", 100 * json_get_figure(function, "library_share"),
                   json_get_text(function, "library"));
    if (json_get_text(function, "caller"))
        words_addf(parts, "from %s", json_get_text(function, "caller"));
    return words_join(parts, ", ");
}

static void add_table(GString *out, Style style, const json_t *functions)
{
    gsize rows = MIN(json_array_size(functions), MOST_ROWS);
    int width = (int)strlen("function");
    for (gsize i = 0; i < rows; i++)
        width = MAX(width, (int)strlen(json_get_text(json_array_get(functions, i), "name")));
    width = MIN(width, LONGEST_NAME);
    g_autoptr(GString) table = g_string_new("");
    g_string_printf(table, "time  %-*s  if ported  busiest line", width, "function");
    for (gsize i = 0; i < rows; i++) {
        const json_t *function = json_array_get(functions, i);
        double limit = json_get_figure(function, "limit");
        g_autofree char *gain = json_is_true(json_object_get(function, "parallel"))
                                    ? g_strdup("parallel")
                                : isnan(limit) ? g_strdup("-")
                                               : times_text(limit);
        g_autofree char *details = details_of(function);
        g_string_append_printf(
            table, "\n%3.0f%%  %-*.*s  %9s%s%s", 100 * json_get_figure(function, "share"), width,
            width, json_get_text(function, "name"), gain, *details ? "  " : "", details);
    }
    style_block(out, style, table->str, (guint)rows + 1);
}

static char *amdahl_text(const json_t *amdahl)
{
    const json_t *names = json_object_get(amdahl, "functions");
    gsize count = json_array_size(names);
    g_autoptr(GString) list = g_string_new("");
    for (gsize i = 0; i < count; i++)
        g_string_append_printf(list, "%s`%s`",
                               i == 0          ? ""
                               : i + 1 < count ? ", "
                                               : " and ",
                               json_string_value(json_array_get(names, i)));
    g_autofree char *limit = times_text(json_get_figure(amdahl, "limit"));
    g_autofree char *here = times_text(json_get_figure(amdahl, "limit_on_cores"));
    double cores = json_get_figure(amdahl, "cores");
    g_autofree char *on_cores =
        cores > 1 ? g_strdup_printf(", or %s with this machine's %.0f cores", here, cores) : NULL;
    return g_strdup_printf("%s take%s %.0f%% of the time. If %s ported, the limit on the whole "
                           "program's speedup is %s%s.",
                           list->str, count == 1 ? "s" : "", 100 * json_get_figure(amdahl, "share"),
                           count == 1 ? "it is" : "they are", limit, on_cores ?: "");
}

static char *caveats_of(const json_t *profile)
{
    g_autoptr(Words) sentences = words_new();
    double seconds = json_get_figure(profile, "seconds");
    double computing = json_get_figure(profile, "computing_seconds");
    g_autofree char *time = text_duration(computing);
    if (json_is_true(json_object_get(profile, "partial")))
        words_add(sentences, "It had not ended, and was stopped. Raise --seconds to see the rest.");
    if (computing < MOSTLY_COMPUTING * (seconds - SECONDS_TO_START))
        words_addf(
            sentences,
            "The shares are of the %s in which it computed. It spent the rest in the system, "
            "or waiting for a file, a message or a free core.",
            time);
    if (json_get_figure(profile, "samples") < FEW_SAMPLES)
        words_add(sentences, "So few samples give only rough shares. Use a larger input.");
    if (json_get_text(profile, "no_perf"))
        words_addf(sentences, "One thread was sampled, because %s.",
                   json_get_text(profile, "no_perf"));
    if (json_is_false(json_object_get(profile, "has_callers")))
        words_add(sentences, "Time in libraries could not be charged to their callers.");
    if (placement_of(profile) == PLACEMENT_GPU)
        words_add(sentences, "These are the host's functions. Their time includes waiting for the "
                             "GPU.");
    return words_join(sentences, " ");
}

static void add_functions(GString *out, Style style, const json_t *profile)
{
    if (json_get_text(profile, "no_functions")) {
        style_paragraph(out, style, "No functions: ", json_get_text(profile, "no_functions"));
        return;
    }
    g_autofree char *samples = text_count(json_get_figure(profile, "samples"));
    g_autofree char *about = g_strdup_printf(
        "from %s samples by %s. \"If ported\" is Amdahl's limit for a function together with those "
        "above it.",
        samples, json_get_text(profile, "sampler"));
    style_paragraph(out, style, "Functions: ", about);
    add_table(out, style, json_object_get(profile, "functions"));
    const json_t *amdahl = json_object_get(profile, "amdahl");
    if (json_get_figure(amdahl, "limit") >= WORTH_PORTING) {
        g_autofree char *text = amdahl_text(amdahl);
        style_paragraph(out, style, "Amdahl:   ", text);
    }
    g_autofree char *caveats = caveats_of(profile);
    if (*caveats)
        style_paragraph(out, style, "Note:     ", caveats);
}

static void add_causes(GString *out, Style style, const json_t *profile)
{
    const json_t *causes = json_object_get(profile, "causes");
    for (gsize i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i);
        g_autofree char *text = g_strdup_printf("%s. %s", json_get_text(cause, "cause"),
                                                json_get_text(cause, "message"));
        style_paragraph(out, style, "Cause:    ", text);
        terminal_source_line(out, style, cause, json_get_text(cause, "file"));
        if (json_get_text(cause, "advice"))
            style_paragraph(out, style, "Next:     ", json_get_text(cause, "advice"));
    }
    if (json_get_text(profile, "not_counted"))
        style_paragraph(out, style, "Not counted: ", json_get_text(profile, "not_counted"));
    else if (!json_get_text(profile, "model"))
        style_paragraph(out, style, "More:     ",
                        "name the source files to get the causes of slowness and a timeline.");
    else if (!json_array_size(causes))
        style_paragraph(out, style,
                        "Cause:    ", "the counts show none of the usual causes of slowness.");
}

static void add_headline(GString *out, Style style, const json_t *profile)
{
    g_autofree char *name = style_printable(json_get_text(profile, "program"));
    g_autoptr(Words) facts = words_of(json_get_text(profile, "model"));
    double seconds = json_get_figure(profile, "seconds");
    g_autofree char *time = isnan(seconds) ? NULL : text_duration(seconds);
    words_add(facts, placement_of(profile) == PLACEMENT_EMULATOR ? "emulated" : time);
    g_autofree char *text = words_join(facts, ", ");
    style_append(out, style, INK_BOLD, name);
    g_string_append_printf(out, ": %s\n", text);
}

char *program_profile_text(const json_t *profile, const Timeline *timeline, Style style)
{
    const json_t *record = json_object_get(profile, "record");
    GString *out = g_string_new("");
    if (json_is_object(record)) {
        g_autofree char *report =
            terminal_report(record, style, &(Presentation){.file = json_get_text(record, "file")});
        g_string_append(out, report);
        style_paragraph(out, style, "Profile: ", "none, until it runs to its end.");
        return g_string_free(out, FALSE);
    }
    add_headline(out, style, profile);
    add_functions(out, style, profile);
    add_causes(out, style, profile);
    if (timeline)
        terminal_timeline(out, style, timeline);
    if (json_get_text(profile, "no_timeline"))
        style_paragraph(out, style, "No timeline: ", json_get_text(profile, "no_timeline"));
    style_unbroken(out, style, "Picture:  ", json_get_text(profile, "timeline_svg"));
    style_unbroken(out, style, "Trace:    ", json_get_text(profile, "trace"));
    return g_string_free(out, FALSE);
}
