#include "cli/output.h"
#include "cli/program_options.h"
#include "cli/target.h"
#include "program/check.h"
#include "program/launch.h"
#include "report/terminal/terminal.h"

#include <unistd.h>

static ProgramOptions chosen;
static gboolean as_json, full;

static const GOptionEntry options[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one record, with the program's output in it",
     NULL},
    PROGRAM_RUN_ENTRIES(chosen),
    PROGRAM_BUILD_ENTRIES(chosen),
    {"full", 0, 0, G_OPTION_ARG_NONE, &full, "Show a compiler's or a checker's whole report", NULL},
    {0},
};

static char last_printed;

static void pass_output_on(const char *bytes, gsize count)
{
    progress_clear();
    fwrite(bytes, 1, count, stdout);
    fflush(stdout);
    last_printed = bytes[count - 1];
}

/* The progress would overwrite a line that the program has not ended, or one that is typed. */
static void show_stage(const char *name, const char *stage)
{
    if (last_printed && last_printed != '\n')
        pass_output_on("\n", 1);
    static gboolean has_prompted;
    if (g_str_equal(stage, STAGE_AWAITING_INPUT)) {
        if (!has_prompted)
            print_complaint("the program waits for input. Type it, and end it with Ctrl-D.");
        has_prompted = TRUE;
    } else if (g_str_equal(stage, "running")) {
        progress_clear();
    } else {
        progress_show(name, stage);
    }
}

/* What a reader could not guess, and a script finds in the record's own fields. */
static void note_surroundings(json_t *record)
{
    const json_t *program = json_object_get(record, "program");
    const char *folder = json_get_text(program, "working_folder");
    g_autofree char *here = g_get_current_dir();
    if (!json_get_text(record, "ran_on") || g_str_equal(folder, here))
        return;
    g_autofree char *note =
        g_strdup_printf("It ran in %s, where its data files are.", target_shown(folder));
    json_array_append_new(json_object_get(record, "review"), json_text(note));
}

static void print_record(json_t *record, const Program *program)
{
    const char *file = json_get_text(record, "file");
    for (guint i = 0; i < program->sources->count; i++)
        if (g_strcmp0(json_get_text(record, "file"), program->sources->files[i].name) == 0 &&
            !g_path_is_absolute(program->sources->files[i].shown))
            file = program->sources->files[i].shown;
    json_object_del(record, "output");
    note_surroundings(record);
    g_autofree char *text =
        terminal_report(record, style_for(stdout), &(Presentation){.file = file, .full = full});
    print_text(!last_printed ? "" : last_printed == '\n' ? "\n" : "\n\n");
    print_text(text);
}

static ExitStatus run(const Invocation *invocation, GError **error)
{
    g_autoptr(Program) program =
        program_options_open(&chosen, (const char *const *)invocation->arguments, error);
    g_autoptr(Input) input = program ? input_open(STDIN_FILENO, error) : NULL;
    if (!input)
        return EXIT_USAGE;
    g_autoptr(Machine) machine = program_options_machine(&chosen);
    CheckPlan plan = {
        invocation->passed_on, chosen.threads, chosen.ranks,
        chosen.seconds,        input,          .on_output = as_json ? NULL : pass_output_on};
    g_autoptr(json_t) record =
        program_check(&(Context){machine, 0, show_stage}, program, &plan, error);
    if (!record)
        return EXIT_NO_GRADE;
    if (as_json)
        print_json(record);
    else
        print_record(record, program);
    return exit_status_of(verdict_of(record));
}

const CliCommand run_command = {
    .name = "run",
    .arguments = "PROGRAM... [-- ARGUMENT...]",
    .least_arguments = 1,
    .most_arguments = -1,
    .runs_programs = TRUE,
    .summary = "Run a program of your own under the checkers",
    .description =
        "Builds a whole program from its source files or its folder, with the flags of its "
        "Makefile, and runs it. Then it repeats the run under every checker that applies, and "
        "reports races, bad memory accesses, missing waits and errors of MPI with their file and "
        "line. With no GPU, it uses the emulator. Exits with 0 if the program is clean, 1 if it is "
        "not, 2 for wrong usage, and 3 if this machine could give no verdict.",
    .options = options,
    .run = run,
};
