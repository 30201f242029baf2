#include "tests/scenarios.h"

#include "checkers/evidence.h"
#include "judge/trial/trial.h"
#include "models/models.h"

static char *program_of(const char *shared, const Scenario *scenarios, gsize count)
{
    GString *text = g_string_new(shared);
    for (gsize i = 0; i < count; i++)
        g_string_append_printf(text, "\nnamespace s%zu { %s\nvoid run(int *d) { %s } }", i,
                               scenarios[i].device, scenarios[i].host);
    g_string_append(text, "\nint main(int, char **argv) { int *d; cudaMalloc(&d, 1024);\n"
                          "cudaMemset(d, 0, 1024); cudaDeviceSynchronize();\n");
    /* Some findings only explain a failure. */
    for (gsize i = 0; i < count; i++)
        g_string_append_printf(text, "if (atoi(argv[1]) == %zu) return s%zu::run(d), %d;\n", i, i,
                               scenarios[i].cause != NULL);
    return g_string_free(g_string_append(text, "}\n"), FALSE);
}

static void expect_finding(const Scenario *scenario, const Finished *finished,
                           const CheckerReport *report)
{
    g_autofree char *words = report ? g_strjoin(" ", report->summary, report->advice, NULL) : NULL;
    gboolean fits = finished->status == 0 && !report;
    if (scenario->cause)
        fits = report &&
               g_str_equal(report->cause ? cause_name(report->cause) : "", scenario->cause) &&
               g_regex_match_simple(scenario->says, words, 0, 0);
    cr_expect(fits, "%s\n%s\nended with status %d: %s", scenario->device, scenario->host,
              finished->status, words ? words : finished->log);
}

void expect_scenarios(const char *shared, const Scenario *scenarios, gsize count)
{
    need_tool("g++");
    g_setenv("SPEEDLAB_NVCC", "/nonexistent", TRUE);
    g_autoptr(Machine) machine = machine_detect();
    machine->emulation = EMULATE_ALWAYS;
    g_autoptr(Task) task = task_new("scenarios", model_named("cuda", "", NULL), "all.cu");
    g_autoptr(Trial) trial = trial_new(&(Context){machine, 1, NULL}, task);
    trial->toolchain = toolchain_new(task, machine, NULL);
    trial->scratch = scratch_new(NULL);
    trial->builder = builder_new(task, trial->toolchain, machine, trial->scratch, NULL);
    g_autofree char *source = program_of(shared, scenarios, count);
    trial->sources = sources_add_text(sources_new(), task->file, source);
    trial->build =
        builder_build(trial->builder, trial->toolchain->main, trial->sources, NULL, NULL);
    cr_assert_eq(trial->build->result, BUILT, "%s", trial->build->log);

    for (gsize i = 0; i < count; i++) {
        g_autofree char *folder = scratch_folder(trial->scratch, NULL);
        g_autoptr(Words) argv = words_addf(words_of(trial->build->program), "%zu", i);
        g_autoptr(Finished) finished =
            process_run(&(Command){.argv = argv, .folder = folder}, NULL);
        g_autoptr(GArray) statuses = status_read_folder(folder);
        cr_assert_eq(statuses->len, 1);
        g_autoptr(CheckerReport) report = evidence_finding(&g_array_index(statuses, SlStatus, 0),
                                                           trial->build->program, trial->sources);
        expect_finding(&scenarios[i], finished, report);
    }
}
