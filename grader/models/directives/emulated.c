/* The recipe for the emulated device of harness/offload/. */
#include "models/directives/emulated.h"

#include "languages/fortran.h"
#include "machine/compilers.h"
#include "models/directives/device_link.h"
#include "models/directives/instrument.h"

#define GCC_NAMES "gcc gcc-16 gcc-15 gcc-14 gcc-13 gcc-12 gcc-11"

/* The C library's functions must stay calls, so that they can be diverted. */
#define PLAIN_CALLS                                                                                \
    "-U_FORTIFY_SOURCE -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset "              \
    "-fno-builtin-memcmp -fno-builtin-acc_on_device"

#define LOOP_NUMBER_BITS 16

static const char *const device_files[] = {
    "access.c",   "blocks.c",         "clauses.c",     "copies.c",   "data_regions.c",
    "declared.c", "declared_table.c", "doubts.c",      "findings.c", "frames.c",
    "hooks.c",    "host.c",           "host_memory.c", "launch.c",   "library_calls.c",
    "mappings.c", "names.c",          "pace.c",        "pointers.c", "queues.c",
    "races.c",    "reductions.c",     "rehearsal.c",   "survey.c",   "undeclared.c",
    "values.c",   "variables.c",
};

static char *instrument(const Toolchain *toolchain, const SourceFile *file,
                        const char *preprocessed)
{
    const Directives *directives = toolchain->model->details;
    const Language *language = language_of(file->name);
    Instrumenting how = {
        directives->dialect, (int)((g_str_hash(file->name) << LOOP_NUMBER_BITS) & G_MAXINT),
        .is_program = !toolchain->task->function, .is_cpp = language == &cpp_language,
        .is_fixed_form = fortran_is_fixed_form(file->name)};
    return (language == &fortran_language ? instrument_fortran : instrument_c)(&how, preprocessed);
}

gboolean directives_equip_emulator(Toolchain *toolchain, const char *reason, GError **error)
{
    const Directives *directives = toolchain->model->details;
    g_autofree char *gcc = tool_require(NULL, GCC_NAMES, "GCC", error);
    g_autoptr(Words) compiler = gcc ? words_add(tool_for_host(gcc), directives->gcc_flag) : NULL;
    if (!compiler || !toolchain_use_c(toolchain, compiler, error))
        return FALSE;
    Recipe *main = toolchain->main;
    main->name = "answers, data movement and races (emulator)";
    /* A variable that is never set then holds garbage, not zero by luck. */
    words_add(main->compile, tool_known_flag(gcc, "-ftrivial-auto-var-init=pattern"));
    /* More optimisation would move loads and stores out of loops. */
    main->instrumented_flags = "-Og -fno-omit-frame-pointer -fsanitize=thread " PLAIN_CALLS;
    Recipe *memory = toolchain_add_address_sanitizer(toolchain, compiler);
    memory->instrumented_flags = "-fno-builtin-acc_on_device";
    main->diverted = memory->diverted = directives->diverted;
    toolchain->instrument = instrument;
    toolchain->refuse_link = directives_refuse_link;

    toolchain->runtime_file = "harness/offload/runtime.c";
    for (gsize i = 0; i < G_N_ELEMENTS(device_files); i++)
        words_addf(toolchain->checker_files, "harness/offload/%s", device_files[i]);
    words_add(toolchain->checker_files, "harness/checkers/device_calls.c");
    g_autoptr(Words) own_files = words_split(directives->emulator_files, " ");
    words_extend(toolchain->checker_files, own_files);
    /* Only the host's own parallel regions have real threads. */
    words_add(toolchain->environment, directives->on_host, "OMP_NUM_THREADS=2",
              "GOMP_SPINCOUNT=1000");

    toolchain->placement = PLACEMENT_EMULATOR;
    toolchain->counts_launches = toolchain->counts_transfers = TRUE;
    toolchain->cannot_time = g_strdup_printf(
        "it ran on the emulator, as %s. Only a GPU can tell how fast it is.", reason);
    if (toolchain->task->function)
        words_add(toolchain->checks_not_run, "the largest cases: these need a GPU");
    return TRUE;
}
