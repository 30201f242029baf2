#include "run/sandbox_tools.h"

#include "base/files.h"
#include "base/kit.h"
#include "base/tools.h"
#include "run/process.h"
#include "run/scratch.h"

#include <stdlib.h>
#include <string.h>

#define COMPILER_NAMES "(cc|CC|\\+\\+|cxx|clang|nvc|icx)([-.][^/]*)?$"

/* An absolute path by itself, in a list, or joined to an option as in -L/lib. */
#define PATH_IN_TEXT "(?:^|[\\s=:,'\"]|-[BIL]|-isystem)(/[^\\s=:,'\"]+)"

static const struct {
    const char *variable, *name;
} tools[] = {
    {"SPEEDLAB_CC", "gcc"},
    {"SPEEDLAB_CXX", "g++"},
    {"SPEEDLAB_FC", "gfortran"},
    {"SPEEDLAB_CLANG", "clang"},
    {"SPEEDLAB_NVCC", "nvcc"},
    {"SPEEDLAB_ACC", "nvc"},
    {"SPEEDLAB_TARGET", "nvc"},
    {"SPEEDLAB_MPICC", "mpicc"},
    {"SPEEDLAB_MPIEXEC", "mpiexec"},
    {NULL, "gcc"},
    {NULL, "ld"},
    {NULL, "compute-sanitizer"},
    {NULL, "prlimit"},
    {NULL, "nvptx-none-as"},
};

static gboolean is_program(const char *path)
{
    return g_path_is_absolute(path) && is_file(path) &&
           g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) && !strstr(strrchr(path, '/'), ".so");
}

/* ~ and ~/.local hold much besides tools. */
static gboolean is_personal(const char *folder)
{
    return lies_in(g_get_home_dir(), folder) || lies_in(g_get_user_data_dir(), folder);
}

static void show_folder(View *view, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    if (real && !is_personal(real))
        view_show(view, path);
}

/* A tool needs all that was installed with it. */
static void show_prefix(View *view, const char *program)
{
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *prefix = g_path_get_dirname(folder);
    view_show(view, program);
    if (!g_str_has_suffix(folder, "/bin")) {
        show_folder(view, folder);
    } else if (!is_personal(prefix)) {
        view_show(view, prefix);
    } else {
        static const char *const parts[] = {"bin", "include", "lib", "lib64", "libexec"};
        for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
            g_autofree char *part = g_build_filename(prefix, parts[i], NULL);
            view_show(view, part);
        }
    }
}

static void show_installation(View *view, const char *program)
{
    g_autofree char *named = g_canonicalize_filename(program, NULL);
    g_autofree char *real = realpath(program, NULL);
    if (!real)
        return;
    show_prefix(view, named);
    show_prefix(view, real);
}

/* The paths that a command prints, whether or not it succeeds. `folder` may be NULL. */
static Words *paths_printed_by(const Words *argv, const char *folder)
{
    g_autoptr(Finished) finished = process_run(&(Command){.argv = argv, .folder = folder}, NULL);
    g_autoptr(Words) lines = words_split(finished ? finished->log : "", "\n");
    g_autoptr(GRegex) regex = g_regex_new(PATH_IN_TEXT, G_REGEX_RAW, 0, NULL);
    Words *paths = words_new();
    for (char **line = lines->items; *line; line++) {
        /* This line tells of the machine that built GCC. */
        if (g_str_has_prefix(*line, "Configured with"))
            continue;
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex, *line, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *path = g_match_info_fetch(match, 1);
            if (!words_contain(paths, path) && !(folder && lies_in(path, folder)))
                words_add(paths, path);
        }
    }
    return paths;
}

/* Libraries keep their plug-ins beside them, and may be links to another prefix. */
static void show_with_neighbours(View *view, const char *file)
{
    g_autofree char *real = realpath(file, NULL);
    g_autoptr(Words) names = words_of(real, file);
    for (char **name = names->items; *name; name++) {
        g_autofree char *folder = g_path_get_dirname(*name);
        show_folder(view, folder);
    }
    view_show(view, real ? real : file);
}

static void show_libraries(View *view, const Words *programs, const char *folder)
{
    g_autoptr(Words) ldd = words_extend(words_of("ldd"), programs);
    g_autoptr(Words) libraries = paths_printed_by(ldd, folder);
    for (char **library = libraries->items; *library; library++)
        show_with_neighbours(view, *library);
}

/* A verbose build names the compiler behind a wrapper, its passes, and the folders that they
 * search. What it links, such as MPI, needs further libraries. */
static void show_build(View *view, const char *compiler)
{
    g_autoptr(Scratch) scratch = scratch_new(NULL);
    if (!scratch)
        return;
    g_autofree char *source = kit_path("grader/harness/probes/empty.c");
    g_autoptr(Words) argv =
        words_of(compiler, "-v", "-Wl,-v", "-Wl,--no-as-needed", source, "-o", "probe");
    g_autoptr(Words) paths = paths_printed_by(argv, scratch->path);
    g_autoptr(Words) programs = words_of("./probe");
    for (char **path = paths->items; *path; path++) {
        if (is_folder(*path)) {
            show_folder(view, *path);
        } else if (is_program(*path)) {
            show_installation(view, *path);
            words_add(programs, *path);
        } else if (is_file(*path)) {
            view_show(view, *path);
        }
    }
    show_libraries(view, programs, scratch->path);
}

static void show_tool(View *view, Words *asked, const char *program)
{
    if (!program || words_contain(asked, program))
        return;
    words_add(asked, program);
    g_autoptr(Words) programs = words_of(program);
    show_installation(view, program);
    show_libraries(view, programs, NULL);
    if (g_regex_match_simple(COMPILER_NAMES, program, G_REGEX_RAW, 0))
        show_build(view, program);
}

void show_usual_tools(View *view, Words *asked)
{
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_autofree char *path = tool_find(tools[i].variable, tools[i].name);
        if (path)
            show_installation(view, path);
    }
    /* nvcc starts gcc, and gcc the others, from PATH. */
    static const char *const unnamed[] = {"gcc", "as", "ld"};
    for (gsize i = 0; i < G_N_ELEMENTS(unnamed); i++) {
        g_autofree char *path = tool_find(NULL, unnamed[i]);
        show_tool(view, asked, path);
    }
    static const char *const lists[] = {"LD_LIBRARY_PATH", "LIBRARY_PATH",     "CPATH",
                                        "C_INCLUDE_PATH",  "FI_PROVIDER_PATH", "CPLUS_INCLUDE_PATH",
                                        "SPEEDLAB_VISIBLE"};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autoptr(Words) paths = words_split(g_getenv(lists[i]), ":");
        for (char **path = paths->items; *path; path++)
            view_show(view, *path);
    }
}

void show_named_tools(View *view, Words *asked, const Words *argv, const Words *untrusted)
{
    g_autofree char *first = strchr(argv->items[0], '/') ? NULL : tool_find(NULL, argv->items[0]);
    show_tool(view, asked, first);
    for (char **word = argv->items; *word; word++) {
        const char *value = **word == '-' ? strchr(*word, '=') : NULL;
        const char *path = value ? value + 1 : *word;
        if (!(untrusted && words_contain(untrusted, path)) && is_program(path))
            show_tool(view, asked, path);
    }
}
