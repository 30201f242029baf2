/* Makes an object with a note. Its code is never run: it gives the compiler's errors at the usual
 * time, Fortran's module files, and the names by which a linker picks it from an archive. */
#include "base/files.h"
#include "base/kit.h"
#include "compile/compilation.h"
#include "languages/compiler_family.h"
#include "machine/compilers.h"
#include "models/cuda/emulator.h"
#include "models/mpi/library.h"
#include "wrapper/wrapper.h"

#include <string.h>
#include <sys/wait.h>

#define LACKS_MPI "\\bmpi(f?\\.h|(_f08)?\\.mod)\\b"

Machine *wrapper_machine(void)
{
    Machine *machine = machine_detect();
    machine->emulation = EMULATE_ALWAYS;
    return machine;
}

/* Unlike a submission's, this compiler has no limits, and has the user's input and environment. */
static int spawn(const Words *argv, GString *output, GString *messages, GError **error)
{
    g_autofree char *out = NULL, *err = NULL;
    g_autoptr(GError) cause = NULL;
    int status;
    if (!g_spawn_sync(NULL, argv->items, NULL, G_SPAWN_CHILD_INHERITS_STDIN, NULL, NULL, &out, &err,
                      &status, &cause)) {
        fail(error, ERROR_MACHINE, "cannot start %s: %s.", argv->items[0], cause->message);
        return 1;
    }
    g_string_append(output, out);
    g_string_append(messages, err);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

static int run_compiler(const char *compiler, const Language *language, const Words *arguments,
                        GString *output, GString *messages, GError **error)
{
    g_autoptr(Words) directives = words_of("-fopenmp", "-fopenacc");
    g_autoptr(Words) argv =
        words_first_match(arguments, directives) ? tool_for_host(compiler) : words_of(compiler);
    g_autofree char *headers = kit_path(EMULATOR_HEADERS);
    words_extend(argv, arguments);
    if (language != &fortran_language)
        words_addf(words_add(argv, "-DEMU_HOST_FILE", "-DEMU_PROGRAM", "-idirafter", headers),
                   "-idirafter%s/program", headers);
    return spawn(argv, output, messages, error);
}

int wrapper_pass_on(const Language *language, const Words *arguments, GString *output,
                    GString *messages, GError **error)
{
    language = language == &cuda_language ? &cpp_language : language;
    g_autofree char *compiler = language->find_compiler(error);
    gsize output_start = output->len, start = messages->len;
    int status =
        compiler ? run_compiler(compiler, language, arguments, output, messages, error) : 1;
    if (!status || *error ||
        !g_regex_match_simple(LACKS_MPI, messages->str + start, G_REGEX_RAW, 0))
        return status;
    /* The wrapper has taken the place of mpicc. */
    g_autoptr(MpiLibrary) mpi = mpi_library_find(error);
    g_autofree char *mpi_compiler = mpi ? compiler_beside(mpi->compiler, language, error) : NULL;
    if (!mpi_compiler)
        return status;
    g_string_truncate(output, output_start);
    g_string_truncate(messages, start);
    return run_compiler(mpi_compiler, language, arguments, output, messages, error);
}

static char *with_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    int length = dot && !strchr(dot, '/') ? (int)(dot - path) : (int)strlen(path);
    return g_strdup_printf("%.*s%s", length, path, suffix);
}

/* A rule for make, which lists the source and its headers. */
static gboolean write_dependencies(const WrapperCall *call, const Program *program,
                                   const char *object, GString *output, GError **error)
{
    g_autoptr(GString) rule = g_string_new(wrapper_call_value(call, "-MT") ?: object);
    g_autoptr(GString) headers = g_string_new("");
    g_string_append_c(rule, ':');
    for (guint i = 0; i < program->sources->count; i++) {
        g_autofree char *absolute =
            g_build_filename(program->folder, program->sources->files[i].name, NULL);
        g_autoptr(GString) path = g_string_new(absolute);
        g_string_replace(path, " ", "\\ ", 0);
        g_string_append_printf(rule, " %s", path->str);
        if (i > 0 && wrapper_call_has(call, "-MP"))
            g_string_append_printf(headers, "%s:\n", path->str);
    }
    g_string_append_printf(rule, "\n%s", headers->str);
    g_autofree char *beside = with_suffix(object, ".d");
    const char *file = wrapper_call_value(call, "-MF")
                           ?: wrapper_call_has(call, "-M -MM") ? call->output
                                                               : beside;
    return file ? file_write(file, rule->str, -1, error)
                : g_string_append(output, rule->str) != NULL;
}

static int compile_for_emulator(const Program *program, const char *object, GString *messages,
                                GError **error)
{
    g_autoptr(Machine) machine = wrapper_machine();
    g_autoptr(Toolchain) toolchain = toolchain_new(program->task, machine, error);
    g_autoptr(Scratch) scratch = toolchain ? scratch_new(error) : NULL;
    if (!scratch)
        return 1;
    const Builder builder = {.task = program->task, .toolchain = toolchain, .scratch = scratch};
    g_autoptr(Build) build = g_new0(Build, 1);
    build->folder = g_strdup(scratch->path);
    g_autoptr(Words) objects = words_new();
    g_autoptr(Words) quickly = words_of("-O0", "-g0", "-fPIC", "-fno-sanitize=all");
    if (!compile_sources(&builder, build, toolchain->main, program->sources, quickly, objects, NULL,
                         error))
        return 1;
    if (build->result != BUILT && !toolchain->supports_build(program->sources, build->log, error))
        return 1;
    g_string_append(messages, build->log);
    g_autofree char *made = g_build_filename(build->folder, objects->items[0], NULL);
    return build->result != BUILT || !file_copy(made, object, 0666, error);
}

static int compile_cuda(const WrapperCall *call, const char *note, const char *object,
                        GString *output, GString *messages, GError **error)
{
    g_autoptr(Words) notes = words_of(note);
    g_autoptr(Program) program = notes_open_program(notes, NULL, NULL, error);
    if (!program || (wrapper_call_has(call, "-M -MM -MD -MMD") &&
                     !write_dependencies(call, program, object, output, error)))
        return 1;
    return wrapper_call_has(call, "-M -MM")
               ? 0
               : compile_for_emulator(program, object, messages, error);
}

static int compile_host(const WrapperCall *call, const char *source, GString *output,
                        GString *messages, GError **error)
{
    /* The source is named as it was typed, which is how errors and dependencies should name it. */
    g_autoptr(Words) arguments = words_new();
    for (char **word = call->arguments->items; *word; word++) {
        g_autofree char *path = g_canonicalize_filename(*word, call->folder);
        if (g_str_equal(path, source) || !words_contain(call->sources, path))
            words_add(arguments, *word);
    }
    /* g++ takes a C file for C++, but the link will not. */
    return wrapper_pass_on(language_of(source), arguments, output, messages, error);
}

int wrapper_compile(const WrapperCall *call, GString *output, GString *messages, GError **error)
{
    gboolean only_lists = wrapper_call_has(call, "-M -MM");
    for (char **source = call->sources->items; *source; source++) {
        g_autofree char *name = g_path_get_basename(*source);
        g_autofree char *object =
            call->output && !only_lists ? g_strdup(call->output) : with_suffix(name, ".o");
        g_autofree char *note = note_of(call, *source);
        int status = language_of(*source) == &cuda_language
                         ? compile_cuda(call, note, object, output, messages, error)
                         : compile_host(call, *source, output, messages, error);
        if (status)
            return status;
        if (!only_lists && !wrapper_call_has(call, "-E -S") && is_file(object) &&
            !note_attach(note, object, error))
            return 1;
    }
    return 0;
}
