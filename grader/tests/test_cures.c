/* Each cause of slowness is true: tests/cures/EXERCISE/NAME.c has it, and NAME.cured.c, which only
 * follows the advice, does not. */
#include "tests/samples.h"

#include "base/kit.h"
#include "compile/toolchain.h"
#include "judge/diagnoses/slowness.h"
#include "judge/trial/emulated_trial.h"
#include "judge/workbench.h"

#include <criterion/parameterized.h>

#define CURED ".cured"

static char *model_and_cause(const Sample *sample)
{
    return g_strdup_printf("%.*s %s", (int)strcspn(sample->name, "-"), sample->name, sample->cause);
}

static void free_pairs(struct criterion_test_params *pairs)
{
    cr_free(pairs->params);
}

static struct criterion_test_params find_pairs(void)
{
    g_autofree char *folder = kit_path("grader/tests/cures");
    g_autoptr(GArray) found = read_samples_in(folder, "*");
    for (guint i = found->len; i-- > 0;)
        if (strstr(g_array_index(found, Sample, i).name, CURED))
            g_array_remove_index(found, i);
    if (g_strcmp0(g_getenv("QUICK"), "yes") == 0)
        keep_one_of_each_kind(found, model_and_cause);
    size_t count = MAX(found->len, 1);
    Sample *pairs = memcpy(cr_calloc(count, sizeof *pairs), found->data, count * sizeof *pairs);
    return cr_make_param_array(Sample, pairs, count, free_pairs);
}

static char *cured_path(const Sample *sample)
{
    const char *suffix = strrchr(sample->path, '.');
    return g_strdup_printf("%.*s" CURED "%s", (int)(suffix - sample->path), sample->path, suffix);
}

static char *exercise_of(const Sample *sample)
{
    if (!*sample->name && g_getenv("SAMPLES"))
        cr_skip_test("no pair matches SAMPLES");
    cr_assert(*sample->cause, "%s has no `// cause:`", sample->name);
    if (g_str_has_prefix(sample->name, "mpi-") || g_str_has_prefix(sample->name, "hybrid-"))
        need_tool("mpicc");
    return g_path_get_dirname(sample->name);
}

/* With no check of the answers and no clock, so that it is quick on any machine. */
static Costs *costs_of(const char *exercise, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Machine) machine = machine_detect();
    g_autoptr(Task) task = kit_task(exercise);
    g_autoptr(Sources) sources = sources_read(task->file, path, NULL);
    Context context = {machine, 1, NULL};
    Machine without_gpu;
    gboolean is_opencl = g_str_has_prefix(exercise, "opencl-");
    g_autoptr(Trial) trial = task->model->offloads && !is_opencl
                                 ? emulated_trial(&context, task, sources, &without_gpu, &error)
                                 : workbench_open(&context, task, path, &error);
    if (is_opencl && !trial && error_is(error, ERROR_UNAVAILABLE))
        cr_skip_test("%s", error->message);
    cr_assert(trial, "%s: %s", path, error->message);
    trial->pool =
        pool_new(trial->builder, trial->toolchain->main, trial->build->program, NULL, NULL);
    return slowness_costs(trial, NULL);
}

TestSuite(cures, SANDBOXED);

ParameterizedTestParameters(cures, take_the_count_away)
{
    return find_pairs();
}

ParameterizedTest(Sample *sample, cures, take_the_count_away)
{
    g_autofree char *exercise = exercise_of(sample);
    g_autofree char *cured = cured_path(sample);
    g_autoptr(Costs) before = costs_of(exercise, sample->path);
    cr_assert_gt(before->len, 0, "%s has no cost", sample->name);
    const Cost *largest = before->pdata[0];
    cr_expect(is_one_of(cause_name(largest->cause), sample->cause), "%s: %s", sample->name,
              largest->evidence);
    g_autoptr(Costs) after = costs_of(exercise, cured);
    for (guint i = 0; i < after->len; i++) {
        const Cost *cost = after->pdata[i];
        cr_expect_neq(cost->cause, largest->cause, "%s: %s", cured, cost->evidence);
    }
}
