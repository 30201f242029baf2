#include "report/terminal/comparison_text.h"

#include "base/text.h"
#include "report/terminal/terminal.h"

#include <math.h>

#define MOST_OUTPUTS 6

static const char *const sides[] = {"serial", "port"};

static const char *name_of(const json_t *output)
{
    return json_get_text(output, "file") ?: "standard output";
}

static void add_sides(GString *out, Style style, const json_t *difference)
{
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++) {
        const json_t *side = json_object_get(difference, sides[i]);
        const char *text = json_get_text(side, "text") ?: json_get_text(side, "value");
        g_autofree char *line = g_strdup_printf("%-6s | %s", sides[i], text ?: "(no line)");
        style_block(out, style, line, 1);
    }
}

static char *describe(const json_t *output, const json_t *difference)
{
    const json_t *serial = json_object_get(difference, "serial");
    const json_t *port = json_object_get(difference, "port");
    double line = json_get_figure(port, "line"), relative = json_get_figure(difference, "relative");
    GString *text = g_string_new("");
    if (json_object_get(port, "offset"))
        g_string_printf(text, "byte %.0f of %s, read as %s", json_get_figure(port, "offset"),
                        name_of(output), json_get_text(output, "read_as"));
    else
        g_string_printf(text, "line %.0f of %s",
                        isnan(line) ? json_get_figure(serial, "line") : line, name_of(output));
    if (!isnan(relative))
        g_string_append_printf(text, ": %s for %s, a relative difference of %.2g",
                               json_get_text(port, "value"), json_get_text(serial, "value"),
                               relative);
    return g_string_free(text, FALSE);
}

static gboolean agrees(const json_t *object)
{
    return json_is_true(json_object_get(object, "agrees"));
}

static void add_differences(GString *out, Style style, const json_t *comparison)
{
    const json_t *outputs = json_object_get(comparison, "outputs");
    const json_t *first = NULL, *largest = NULL;
    double most = -1;
    for (gsize i = 0; i < json_array_size(outputs); i++) {
        const json_t *output = json_array_get(outputs, i);
        if (agrees(output) != agrees(comparison))
            continue;
        if (!first && json_is_object(json_object_get(output, "first")))
            first = output;
        double relative = json_get_figure(json_object_get(output, "largest"), "relative");
        if (relative > most) {
            most = relative;
            largest = output;
        }
    }
    if (first) {
        g_autofree char *text = describe(first, json_object_get(first, "first"));
        style_paragraph(out, style, "First:    ", text);
        add_sides(out, style, json_object_get(first, "first"));
    }
    const json_t *difference = json_object_get(largest, "largest");
    if (largest && json_get_text(comparison, "looks")) {
        g_autofree char *text = json_equal(difference, json_object_get(first, "first"))
                                    ? g_strdup("the same")
                                    : describe(largest, difference);
        style_paragraph(out, style, "Largest:  ", text);
    }
    if (json_get_text(comparison, "looks"))
        style_paragraph(out, style, "Rounding: ", json_get_text(comparison, "looks"));
}

static void add_outputs(GString *out, Style style, const json_t *outputs)
{
    g_autoptr(Words) parts = words_new();
    for (gsize i = 0; i < MIN(json_array_size(outputs), MOST_OUTPUTS); i++) {
        const json_t *output = json_array_get(outputs, i);
        double numbers = json_get_figure(output, "numbers");
        g_autofree char *count = text_count(numbers);
        if (!agrees(output))
            words_addf(parts, "%s (differs)", name_of(output));
        else if (g_strcmp0(json_get_text(output, "read_as"), "bytes") == 0)
            words_addf(parts, "%s (the same bytes)", name_of(output));
        else
            words_addf(parts, "%s (%s number%s)", name_of(output), count, numbers == 1 ? "" : "s");
    }
    if (json_array_size(outputs) > MOST_OUTPUTS)
        words_addf(parts, "and %zu more files", json_array_size(outputs) - MOST_OUTPUTS);
    g_autofree char *text = words_join(parts, ", ");
    style_paragraph(out, style, "Compared: ", text);
}

static char *team_of(const json_t *run)
{
    g_autoptr(Words) parts = words_new();
    static const char *const nouns[][2] = {{"ranks", "rank"}, {"threads", "thread"}};
    for (gsize i = 0; i < G_N_ELEMENTS(nouns); i++) {
        double count = json_get_figure(run, nouns[i][0]);
        if (!isnan(count))
            words_addf(parts, "%.0f %s", count, nouns[i][count == 1]);
    }
    return parts->count ? words_join(parts, " of ") : g_strdup("port");
}

static int decimals_for(double speedup)
{
    return speedup < 0.01 ? 4 : 2;
}

static void add_run(GString *out, const json_t *run)
{
    double seconds = json_get_figure(run, "seconds"), speedup = json_get_figure(run, "speedup");
    g_autofree char *team = team_of(run);
    g_autofree char *time = isnan(seconds) ? NULL : text_duration(seconds);
    g_string_append_printf(out, "    %-22s %s", team, json_get_text(run, "outcome"));
    if (time)
        g_string_append_printf(out, " %10s", time);
    if (!isnan(speedup))
        g_string_append_printf(out, " %7.*fx", decimals_for(speedup), speedup);
    g_string_append(out, time && isnan(speedup) ? "   (more than the cores)\n" : "\n");
}

static void add_speed(GString *out, Style style, const json_t *comparison)
{
    double speedup = json_get_figure(comparison, "speedup");
    const char *reason = json_get_text(comparison, "no_speedup");
    if (isnan(speedup) && !reason)
        return;
    g_autofree char *serial = text_duration(json_get_figure(comparison, "serial_seconds"));
    g_autofree char *text =
        reason ? g_strconcat("none, as ", reason, NULL)
               : g_strdup_printf("%.*fx at best, for the whole run. The serial program takes %s.",
                                 decimals_for(speedup), speedup, serial);
    style_paragraph(out, style, "Speedup:  ", text);
    const json_t *runs = json_object_get(comparison, "runs");
    for (gsize i = 0; i < json_array_size(runs) && (!reason || json_array_size(runs) > 1); i++)
        add_run(out, json_array_get(runs, i));
}

static void add_each(GString *out, Style style, const char *label, const json_t *list)
{
    for (gsize i = 0; i < json_array_size(list); i++)
        style_paragraph(out, style, label, json_string_value(json_array_get(list, i)));
}

char *comparison_text(const json_t *comparison, const char *repeat, Style style)
{
    GString *out = g_string_new("");
    const json_t *record = json_object_get(comparison, "record");
    gboolean has_failed = json_is_object(record);
    g_autofree char *port = style_printable(json_get_text(comparison, "port"));
    style_append(out, style, INK_BOLD, port);
    g_string_append(out, ": ");
    style_append(out, style, agrees(comparison) ? INK_GREEN : INK_RED,
                 has_failed ? "not compared" : json_get_text(comparison, "verdict"));
    g_string_append(out, placement_of(comparison) == PLACEMENT_EMULATOR ? " (emulated)\n" : "\n");
    style_paragraph(out, style, "", json_get_text(comparison, "message"));
    if (has_failed) {
        g_autofree char *report = terminal_report(
            record, style, &(Presentation){.file = json_get_text(record, "file") ?: port});
        g_string_append(out, report);
    } else {
        add_each(out, style, "Not compared: ", json_object_get(comparison, "not_checked"));
        add_outputs(out, style, json_object_get(comparison, "outputs"));
        add_differences(out, style, comparison);
        add_speed(out, style, comparison);
        add_each(out, style, "Note:     ", json_object_get(comparison, "notes"));
    }
    if (json_get_text(comparison, "advice"))
        style_paragraph(out, style, "Next:     ", json_get_text(comparison, "advice"));
    if (repeat && !has_failed)
        style_unbroken(out, style, "Without the timing lines: ", repeat);
    return g_string_free(out, FALSE);
}
