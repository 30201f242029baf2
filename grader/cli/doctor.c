#include "cli/cli.h"
#include "cli/grade.h"
#include "cli/output.h"
#include "machine/compilers.h"
#include "machine/facts.h"
#include "models/models.h"
#include "report/site/pandoc.h"
#include "report/terminal/survey_text.h"
#include "tools/survey.h"

static gboolean as_json, with_report;

static const GOptionEntry options[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one object", NULL},
    {"report", 0, 0, G_OPTION_ARG_NONE, &with_report,
     "Add what a bug report needs: versions, limits and settings", NULL},
    {0},
};

/* `no_containment` is why `grade` refuses to start, or NULL. */
static json_t *survey_models(Machine *checking, Machine *grading, const GError *no_containment,
                             GError **error)
{
    Context as_check = context_for(checking), as_grade = context_for(grading);
    g_autoptr(json_t) found = json_array();
    for (const Model *const *model = models; *model; model++) {
        json_t *row = survey_model(&as_check, *model, error);
        if (!row)
            return NULL;
        json_array_append_new(found, row);
        json_t *grade = no_containment
                            ? json_pack("{s:s, s:[], s:[o]}", "judges", "nothing", "checks",
                                        "limits", json_text(no_containment->message))
                            : survey_model(&as_grade, *model, error);
        if (!grade)
            return NULL;
        json_object_del(grade, "model");
        json_object_del(grade, "title");
        json_object_set_new(row, "grade", grade);
    }
    return g_steal_pointer(&found);
}

/* The languages that need no model of their own. */
static json_t *survey_languages(void)
{
    json_t *rows = json_array();
    for (int id = LANGUAGE_CPP; id <= LANGUAGE_FORTRAN; id++) {
        g_autoptr(GError) absence = NULL;
        g_autofree char *path = languages[id]->find_compiler(&absence);
        g_autofree char *title = path ? tool_title(path, &absence) : NULL;
        json_array_append_new(rows, json_pack("{s:s, s:s, s:o, s:o}", "language",
                                              languages[id]->name, "title", languages[id]->title,
                                              "compiler", json_text(title), "no_compiler",
                                              json_text(absence ? absence->message : NULL)));
    }
    return rows;
}

static json_t *survey_machine(const Course *course, GError **error)
{
    g_autoptr(Machine) checking = machine_detect();
    checking->uses_srun = TRUE;
    g_autoptr(Words) secret = words_of(course->folder);
    g_autoptr(GError) no_containment = NULL, no_pandoc = NULL;
    g_autoptr(Sandbox) sandbox = sandbox_probe(secret, &no_containment);
    g_autoptr(Machine) grading = grade_machine(course, sandbox);

    json_t *found = survey_models(checking, grading, no_containment, error);
    if (!found)
        return NULL;
    g_autofree char *pandoc = site_find_pandoc(&no_pandoc);
    const Gpu *gpu = machine_gpu(checking);
    json_t *survey = json_pack(
        "{s:i, s:o, s:o, s:o, s:o, s:o, s:s, s:o}", "format", 1, "machine",
        machine_to_json(checking, gpu, NULL), "no_gpu", json_text(checking->no_gpu), "models",
        found, "pandoc", json_text(pandoc), "no_pandoc",
        json_text(no_pandoc ? no_pandoc->message : NULL), "containment", sandbox_level(sandbox),
        "no_containment", json_text(no_containment ? no_containment->message : NULL));
    json_object_set_new(survey, "languages", survey_languages());
    if (with_report)
        json_object_set_new(survey, "report", machine_facts(checking));
    return survey;
}

/* A report is often posted in public, and a home folder holds its owner's name. */
static char *without_home(const char *text)
{
    g_autofree char *home = g_regex_escape_string(g_get_home_dir(), -1);
    g_autofree char *pattern = g_strdup_printf("(?<![\\w/.-])%s(?<!/)(?![\\w.-])", home);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, "~", 0, NULL);
}

static ExitStatus run(const Invocation *invocation, GError **error)
{
    g_autoptr(json_t) survey = survey_machine(invocation->course, error);
    if (!survey)
        return EXIT_NO_GRADE;
    g_autofree char *line = as_json ? json_line(survey) : NULL;
    g_autoptr(GString) out = g_string_new(line);
    if (as_json)
        g_string_append_c(out, '\n');
    else
        survey_append(out, style_for(stdout), survey);
    g_autofree char *report = with_report ? without_home(out->str) : NULL;
    print_text(report ? report : out->str);
    return EXIT_OK;
}

const CliCommand doctor_command = {
    .name = "doctor",
    .arguments = "",
    .summary = "Say what this machine can judge, and how to get the rest",
    .description = "Judges a small right program in each programming model: once as `check` does, "
                   "and once in the sandbox, as `grade` does. For each model it names the "
                   "compiler, the race and memory checks that ran, and what is lacking.",
    .options = options,
    .run = run,
};
