/*
 * The emulator's g++ accepts much that nvcc refuses. So nvcc compiles an emulated submission too,
 * and its errors are ours. Where it gives no answer, spaces.c checks its most often broken rule.
 */
#include "base/files.h"
#include "base/text.h"
#include "compile/commands.h"
#include "compile/harness_build.h"
#include "languages/build_order.h"
#include "machine/probe.h"
#include "models/cuda/cuda.h"
#include "models/cuda/nvcc.h"
#include "models/cuda/spaces.h"

#include <string.h>

#define PRODUCT "product"

/* Compiles `file` to PRODUCT in `folder`. */
static Finished *compile_file(const Trial *trial, const Words *compiler, const char *folder,
                              const SourceFile *file, GError **error)
{
    g_autoptr(Words) given = words_extend(words_copy(trial->task->flags), file->flags);
    gboolean is_emulators =
        g_str_equal(compiler->items[0], trial->toolchain->main->compile->items[0]);
    g_autoptr(Words) flags =
        is_emulators ? adapted_flags(trial->toolchain, given) : words_copy(given);
    g_autoptr(Words) argv = words_extend(words_copy(compiler), flags);
    g_autoptr(BuildOrder) order = build_order_new(trial->sources);
    for (char **include = order->include_folders->items; *include; include++)
        words_addf(argv, "-I%s", *include);
    if (trial->task->function)
        words_add(argv, "-include", ENTRY_HEADER);
    words_add(argv, file->name, "-o", PRODUCT);
    return process_run(
        &(Command){.argv = argv, .folder = folder, .sandbox = trial->builder->sandbox}, error);
}

static char *folder_with_sources(const Trial *trial, gboolean translated, GError **error)
{
    g_autofree char *folder = builder_folder(trial->builder, error);
    for (guint i = 0; folder && i < trial->sources->count; i++) {
        const SourceFile *file = &trial->sources->files[i];
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        g_autofree char *text = translated && language_of(file->name) != &fortran_language
                                    ? trial->toolchain->translate(file->text, error)
                                    : g_strdup(file->text);
        if (!text || !file_write(path, text, -1, error))
            return NULL;
    }
    return g_steal_pointer(&folder);
}

/* Where this build fails, so does the emulator's own, which says why. */
static char *find_host_names(const Trial *trial)
{
    g_autoptr(Words) compiler =
        words_add(words_copy(trial->toolchain->main->compile), SPACES_FLAGS);
    g_autofree char *folder = folder_with_sources(trial, TRUE, NULL);
    char *errors = NULL;
    for (guint i = 0; folder && i < trial->sources->count && !errors; i++) {
        const char *name = trial->sources->files[i].name;
        g_autoptr(Finished) finished =
            language_of(name) == &cuda_language
                ? compile_file(trial, compiler, folder, &trial->sources->files[i], NULL)
                : NULL;
        g_autofree char *path = g_build_filename(folder, PRODUCT, NULL);
        g_autoptr(GBytes) bytes =
            finished && finished_well(finished)
                ? file_read_untrusted(path, SPACES_MOST_BYTES, &(struct stat){0}, NULL)
                : NULL;
        gsize length = 0;
        const char *start = bytes ? g_bytes_get_data(bytes, &length) : NULL;
        g_autofree char *assembly = g_strndup(start, length);
        errors = assembly ? spaces_first_error(assembly, trial->sources) : NULL;
    }
    return errors;
}

/* A toolkit may be installed without its libraries' headers, and a misspelt one stops g++ too. */
static gboolean is_refusal(const Finished *finished, const Sources *sources)
{
    g_autofree char *trouble = text_match(
        finished->log,
        "No such file|No space|quota|Permission denied|[Ii]nternal (compiler )?error", 0);
    g_autofree char *assembler =
        text_match(finished->log, "^ptxas.*\\b(error +:|Unresolved extern)", 0);
    return finished->ending == ENDED_EXIT && !trouble && strstr(finished->log, "error") != NULL &&
           (assembler || location_in_report(finished->log, sources).line);
}

/* Fails with ERROR_UNAVAILABLE where nvcc gives no answer. */
static gboolean ask_nvcc(const Trial *trial, const char *mpicc, char **errors, GError **error)
{
    g_autofree char *nvcc = cuda_language.find_compiler(NULL);
    if (!nvcc)
        return fail(error, ERROR_UNAVAILABLE, "nvcc is not on PATH");
    g_autoptr(Words) compiler = nvcc_command(nvcc, NULL, mpicc, error);
    g_autofree char *folder = compiler ? folder_with_sources(trial, FALSE, error) : NULL;
    if (!folder)
        return FALSE;
    /* All but the host compiler's step: the passes for the host and the device differ in errors. */
    words_add(compiler, "-cuda", trial->task->files_in[LANGUAGE_CUDA] > 1 ? "-rdc=true" : NULL);
    for (guint i = 0; i < trial->sources->count && !*errors; i++) {
        const char *name = trial->sources->files[i].name;
        if (language_of(name) != &cuda_language)
            continue;
        g_autoptr(Finished) finished =
            compile_file(trial, compiler, folder, &trial->sources->files[i], error);
        if (!finished)
            return FALSE;
        if (finished_well(finished)) {
            /* In a __host__ __device__ function nvcc only warns, even if a kernel calls that. */
            if (strstr(finished->log, "__host__ function("))
                *errors = find_host_names(trial);
            continue;
        }
        g_autofree char *complaint = probe_complaint(finished);
        if (!is_refusal(finished, trial->sources))
            return fail(error, ERROR_UNAVAILABLE, "nvcc stopped (%s)", complaint);
        *errors = g_steal_pointer(&finished->log);
    }
    return TRUE;
}

gboolean cuda_apply_rules(const Trial *trial, const char *mpicc, Ruling *ruling, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (ask_nvcc(trial, mpicc, &ruling->errors, &cause))
        return TRUE;
    if (!error_is(cause, ERROR_UNAVAILABLE)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    ruling->not_checked = g_strdup_printf("nvcc's rules: %s", cause->message);
    ruling->errors = find_host_names(trial);
    return TRUE;
}

char *cuda_resource_report(const Trial *trial)
{
    g_autoptr(Words) compiler =
        words_add(words_copy(trial->toolchain->main->compile), "-c", "--resource-usage");
    g_autofree char *folder = folder_with_sources(trial, FALSE, NULL);
    g_autoptr(Finished) finished =
        folder ? compile_file(trial, compiler, folder, &trial->sources->files[0], NULL) : NULL;
    return finished ? g_steal_pointer(&finished->log) : NULL;
}
