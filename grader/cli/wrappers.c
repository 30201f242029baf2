#include "cli/wrappers.h"

#include "cli/output.h"
#include "program/check.h"
#include "report/terminal/terminal.h"
#include "wrapper/bundle.h"
#include "wrapper/wrapper.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SECONDS_OF_A_BUNDLE 3600

/* What mpiexec and srun tell a rank. */
static const struct {
    const char *rank, *size;
} launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
};

static int compile(const Language *language, char **arguments, GError **error)
{
    g_autoptr(GString) output = g_string_new("");
    g_autoptr(GString) messages = g_string_new("");
    int status = wrapper_run(language, arguments, output, messages, error);
    fputs(output->str, stdout);
    fputs(messages->str, stderr);
    return status;
}

static int number_in(const char *variable)
{
    return (int)strtol(g_getenv(variable) ?: "0", NULL, 10);
}

/* The checkers must see all the ranks, so the first one starts them anew, and the others end.
 * Returns how many to start. */
static int take_over_ranks(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(launchers); i++) {
        int size = number_in(launchers[i].size);
        if (size < 1)
            continue;
        if (number_in(launchers[i].rank) > 0)
            return 0;
        cpu_set_t cores;
        if (sched_getaffinity(getppid(), sizeof cores, &cores) == 0)
            sched_setaffinity(0, sizeof cores, &cores);
        g_auto(GStrv) names = g_listenv();
        for (char **name = names; *name; name++)
            if (g_regex_match_simple("^(OMPI|ORTE|PRTE|OPAL|HYDRA|MPI_LOCAL)", *name, 0, 0) &&
                !g_str_has_prefix(*name, "OMPI_ALLOW_") && !g_str_equal(*name, "OPAL_PREFIX"))
                g_unsetenv(*name);
        return size;
    }
    return 1;
}

static void pass_errors_on(const char *bytes, gsize count)
{
    fwrite(bytes, 1, count, stderr);
}

static gpointer pass_output_on(gpointer data)
{
    char bytes[1 << 16];
    for (ssize_t count; (count = read(GPOINTER_TO_INT(data), bytes, sizeof bytes)) > 0;) {
        fwrite(bytes, 1, (gsize)count, stdout);
        fflush(stdout);
    }
    return NULL;
}

/* Then the program's two streams stay one, and keep their order. */
static gboolean output_goes_with_errors(void)
{
    struct stat output, errors;
    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
           output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

static json_t *check(const Program *program, CheckPlan *plan, GError **error)
{
    g_autoptr(Machine) machine = wrapper_machine();
    const Context context = {machine, 0, NULL};
    int ends[2];
    if (output_goes_with_errors() || pipe2(ends, O_CLOEXEC) != 0)
        return program_check(&context, program, plan, error);
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", getpid(), ends[1]);
    plan->output = path;
    GThread *thread = g_thread_new("output", pass_output_on, GINT_TO_POINTER(ends[0]));
    json_t *record = program_check(&context, program, plan, error);
    close(ends[1]);
    g_thread_join(thread);
    close(ends[0]);
    return record;
}

/* Like a sanitizer, it says nothing where there is nothing to say. */
static int report(json_t *record, const Program *program)
{
    Verdict verdict = verdict_of(record);
    int status =
        (int)json_integer_value(json_object_get(json_object_get(record, "program"), "exit_status"));
    /* It has failed by its own choice, and has said why. */
    if (verdict == VERDICT_CRASHED && !json_get_text(record, "cause") && status > 0 && status < 128)
        return status;
    if (verdict == VERDICT_CLEAN && !json_array_size(json_object_get(record, "checks_not_run")))
        return EXIT_OK;
    const char *file = json_get_text(record, "file");
    for (guint i = 0; i < program->sources->count; i++)
        if (g_strcmp0(json_get_text(record, "file"), program->sources->files[i].name) == 0)
            file = program->sources->files[i].shown;
    json_object_del(record, "output");
    json_object_del(record, "details");
    g_autofree char *text =
        terminal_report(record, style_for(stderr), &(Presentation){.file = file});
    fputs(text, stderr);
    return exit_status_of(verdict);
}

static int run_bundle(const char *path, char **given, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autoptr(Program) program = scratch ? bundle_read(path, scratch, error) : NULL;
    int ranks = program && program->has_ranks ? take_over_ranks() : 1;
    g_autoptr(Input) input = program && ranks ? input_open(STDIN_FILENO, error) : NULL;
    if (!input)
        return EXIT_OK;
    g_autoptr(Words) arguments = words_append(words_new(), (const char *const *)given);
    g_autofree char *folder = g_get_current_dir();
    int seconds = number_in("SPEEDLAB_SECONDS");
    CheckPlan plan = {.arguments = arguments,
                      .ranks = ranks,
                      .seconds = seconds > 0 ? seconds : SECONDS_OF_A_BUNDLE,
                      .input = input,
                      .on_output = pass_errors_on,
                      .name = path,
                      .folder = folder};
    g_autoptr(json_t) record = check(program, &plan, error);
    return record ? report(record, program) : EXIT_NO_GRADE;
}

gboolean wrappers_take_call(char **argv, int *status, GError **error)
{
    const Language *language = wrapper_language(argv[0]);
    if (language)
        *status = compile(language, argv + 1, error);
    else if (g_strcmp0(argv[1], BUNDLE_OPTION) == 0 && argv[2])
        *status = run_bundle(argv[2], argv + 3, error);
    else
        return FALSE;
    return TRUE;
}
