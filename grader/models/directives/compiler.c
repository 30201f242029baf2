#include "models/directives/compiler.h"

#include "languages/compiler_family.h"
#include "machine/compilers.h"
#include "machine/probe.h"
#include "run/process.h"

#define RECENT_CAPABILITY 80

/* Ubuntu's GCC turns these protections on, and none of them exists on a GPU. */
#define NO_HARDENING "-fcf-protection=none", "-fno-stack-protector", "-U_FORTIFY_SOURCE"

/* GCC writes PTX, which the driver compiles. A ptxas on PATH would only verify it, and a recent one
 * refuses the older targets, so it is left out. This spelling suits GCC 11 and later ones alike. */
#define GCC_OFFLOAD "-foffload=nvptx-none=-lm -Wa,--no-verify -misa=sm_%d"

static void add_gcc_flags(Commands *commands, const char *gcc, const Directives *directives,
                          int capability)
{
    static const int targets[] = {80, 75, 70, 53, 35};
    gsize best = 0, oldest = G_N_ELEMENTS(targets) - 1;
    while (best < oldest && targets[best] > capability)
        best++;
    /* Before version 12, GCC knows only the oldest. */
    const int tried[] = {targets[best], targets[oldest]};
    for (gsize i = 0; i < G_N_ELEMENTS(tried); i++)
        commands_add(commands,
                     words_addf(words_of(gcc, directives->gcc_flag, "-no-pie", NO_HARDENING),
                                GCC_OFFLOAD, tried[i]));
}

/* Tries the flags of nvc, of Clang, and of wrappers that choose the GPU themselves, as Cray's do.
 */
static void add_other_flags(Commands *commands, const char *path, const Directives *directives,
                            int capability)
{
    commands_add(commands,
                 words_addf(words_of(path, directives->nvc_flag), "-gpu=cc%d", capability));
    if (directives->clang_has_it)
        commands_add(commands,
                     words_addf(words_of(path, "-fopenmp", "-no-pie",
                                         "-fopenmp-targets=nvptx64-nvidia-cuda", "-Xopenmp-target"),
                                "-march=sm_%d", capability));
    if (directives->clang_has_it)
        commands_add(commands, words_of(path, "-fopenmp"));
}

static Words *try_compiler(const char *path, const Directives *directives, const Gpu *gpu,
                           GError **error)
{
    g_autoptr(Commands) commands = commands_new();
    (tool_is_gcc(path) ? add_gcc_flags : add_other_flags)(
        commands, path, directives, gpu ? gpu->capability : RECENT_CAPABILITY);
    g_autofree char *identity = gpu ? gpu_identity(gpu) : NULL;
    g_autoptr(Words) key = words_of(identity);
    g_autoptr(Words) environment = gpu ? words_of(directives->on_gpu) : NULL;
    return probe_choose(&(Probe){directives->probe, environment, key}, commands, error);
}

/* Most builds of GCC have no compiler for the GPU, and their failure tells the user nothing. */
static gboolean gcc_has_nvptx(const char *gcc)
{
    g_autoptr(Words) argv = words_of(gcc, "-print-prog-name=accel/nvptx-none/mkoffload");
    g_autofree char *path = process_output(&(Command){.argv = argv}, "ask GCC's parts", NULL);
    return path && g_path_is_absolute(path);
}

/* GCC links the code for a GPU only from compilers of one version. */
static gboolean serves_languages(const char *path, const guint *files_in, GError **error)
{
    for (int id = LANGUAGE_CPP; id <= LANGUAGE_FORTRAN; id++) {
        if (!files_in[id])
            continue;
        g_autofree char *other = compiler_beside(path, languages[id], NULL);
        gboolean needs_match = other && tool_is_gcc(path);
        g_autofree char *ours = needs_match ? tool_answer(path, "-dumpfullversion", NULL) : NULL;
        g_autofree char *its = needs_match ? tool_answer(other, "-dumpfullversion", NULL) : NULL;
        if (!other || g_strcmp0(ours, its) != 0)
            return fail(error, ERROR_UNAVAILABLE, "there is no %s compiler of the same version",
                        languages[id]->title);
    }
    return TRUE;
}

static Words *candidates(const Directives *directives)
{
    Words *paths = tool_find_all(directives->variable, "nvc");
    g_autoptr(Words) gccs = g_getenv(directives->variable) && *g_getenv(directives->variable)
                                ? NULL
                                : tool_find_all(NULL, "gcc");
    for (guint i = 0; gccs && i < gccs->count; i++)
        if (gcc_has_nvptx(gccs->items[i]))
            words_add(paths, gccs->items[i]);
    return paths;
}

Words *directives_compiler(const Directives *directives, const guint *files_in, const Gpu *gpu,
                           GError **error)
{
    g_autoptr(Words) paths = candidates(directives);
    g_autofree char *first_failure = NULL;
    for (char **path = paths->items; *path; path++) {
        g_autoptr(GError) cause = NULL;
        Words *compiler = serves_languages(*path, files_in, &cause)
                              ? try_compiler(*path, directives, gpu, &cause)
                              : NULL;
        if (compiler)
            return compiler;
        if (!error_is(cause, ERROR_UNAVAILABLE)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        g_autofree char *title = tool_title(*path, NULL);
        if (!first_failure)
            first_failure = g_strdup_printf("%s cannot run a test program on the GPU (%s)",
                                            title ? title : *path, cause->message);
    }
    if (first_failure)
        fail(error, ERROR_UNAVAILABLE,
             "%s. Name a compiler that offloads in %s: nvc, or a GCC with its nvptx compiler and "
             "plugin",
             first_failure, directives->variable);
    else
        fail(error, ERROR_UNAVAILABLE,
             "no compiler here offloads to the GPU. Load nvc, whose module is often called nvhpc, "
             "or install gcc-offload-nvptx; %s may name either",
             directives->variable);
    return NULL;
}
