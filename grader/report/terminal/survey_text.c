#include "report/terminal/survey_text.h"

static void add_judges(GString *out, Style style, const json_t *model)
{
    const char *judges = json_get_text(model, "judges");
    const char *compiler = json_get_text(model, "compiler");
    if (g_str_equal(judges, "speed"))
        style_append(out, style, INK_GREEN, "judges answers and speed");
    else if (g_str_equal(judges, "answers"))
        style_append(out, style, INK_YELLOW, "judges answers only");
    else
        style_append(out, style, INK_RED, "unavailable");
    g_string_append_printf(out, "%s%s\n", compiler ? ", with " : "", compiler ? compiler : "");
}

static gboolean contains(const json_t *list, const json_t *item)
{
    for (gsize i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), item))
            return TRUE;
    return FALSE;
}

/* Leaves out what is in `said`, which may be NULL. */
static void add_list(GString *out, Style style, const char *label, const json_t *list,
                     const json_t *said)
{
    for (gsize i = 0; i < json_array_size(list); i++) {
        if (contains(said, json_array_get(list, i)))
            continue;
        style_paragraph(out, style, label, json_string_value(json_array_get(list, i)));
        label = "       ";
    }
}

static void add_model(GString *out, Style style, const json_t *model, gboolean is_contained)
{
    g_string_append_c(out, '\n');
    style_append(out, style, INK_BOLD, json_get_text(model, "title"));
    g_string_append(out, ": ");
    add_judges(out, style, model);
    const json_t *limits = json_object_get(model, "limits");
    add_list(out, style, "has:   ", json_object_get(model, "checks"), NULL);
    add_list(out, style, "lacks: ", limits, NULL);

    const json_t *grade = json_object_get(model, "grade");
    if (!is_contained || json_equal(json_object_get(grade, "limits"), limits))
        return;
    g_string_append(out, "  In `grade`: ");
    add_judges(out, style, grade);
    add_list(out, style, "lacks: ", json_object_get(grade, "limits"), limits);
}

static void add_languages(GString *out, Style style, const json_t *languages)
{
    g_string_append_c(out, '\n');
    for (gsize i = 0; i < json_array_size(languages); i++) {
        const json_t *language = json_array_get(languages, i);
        const char *compiler = json_get_text(language, "compiler");
        g_string_append_printf(out, "%s: %s\n", json_get_text(language, "title"),
                               compiler ?: "unavailable");
        if (!compiler)
            style_paragraph(out, style, "lacks: ", json_get_text(language, "no_compiler"));
    }
}

static void add_facts(GString *out, json_t *facts)
{
    const char *title, *name;
    json_t *section, *value;
    json_object_foreach (facts, title, section) {
        g_string_append_printf(out, "\n%c%s\n", g_ascii_toupper(*title), title + 1);
        json_object_foreach (section, name, value) {
            g_autofree char *text = style_printable(json_string_value(value));
            g_string_append_printf(out, "  %s: %s\n", name, text);
        }
    }
}

void survey_append(GString *out, Style style, const json_t *survey)
{
    const json_t *machine = json_object_get(survey, "machine");
    const char *gpu = json_get_text(machine, "gpu");
    int cores = (int)json_get_figure(machine, "cores");
    g_string_append_printf(out, "CPU: %s, %d core%s to time on\nGPU: %s%s\n",
                           json_get_text(machine, "cpu"), cores, cores == 1 ? "" : "s",
                           gpu ? "" : "none: ", gpu ? gpu : json_get_text(survey, "no_gpu"));
    const char *no_containment = json_get_text(survey, "no_containment");
    const json_t *models = json_object_get(survey, "models");
    for (gsize i = 0; i < json_array_size(models); i++)
        add_model(out, style, json_array_get(models, i), !no_containment);
    add_languages(out, style, json_object_get(survey, "languages"));

    const char *no_pandoc = json_get_text(survey, "no_pandoc");
    g_string_append_printf(out, "\nSite: %s\n", no_pandoc ? "unavailable" : "Pandoc works");
    if (no_pandoc)
        style_paragraph(out, style, "lacks: ", no_pandoc);
    g_string_append_printf(out, "Containment for `grade`: %s\n",
                           json_get_text(survey, "containment"));
    if (no_containment)
        style_paragraph(out, style, "lacks: ", no_containment);
    add_facts(out, json_object_get(survey, "report"));
}
