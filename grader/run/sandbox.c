#include "run/sandbox.h"

#include "base/files.h"
#include "base/kit.h"
#include "base/tools.h"
#include "run/process.h"
#include "run/sandbox_tools.h"
#include "run/scratch.h"

#include <string.h>
#include <sys/resource.h>

/* Threads count too. The watch on processes is stricter, but a fork bomb outruns it. */
#define MOST_TASKS 2048

typedef enum { LEVEL_FULL, LEVEL_NETWORK_SHARED, LEVEL_LANDLOCK } Level;

/* Grows as commands name tools, so that a program finds the libraries of its compiler. */
typedef struct {
    GMutex lock;
    View *view;
    Words *asked;
} Sight;

struct Sandbox {
    Level level;
    char *bwrap, *prlimit;
    Sight *sight;
};

void sandbox_free(Sandbox *sandbox)
{
    g_free(sandbox->bwrap);
    g_free(sandbox->prlimit);
    g_mutex_clear(&sandbox->sight->lock);
    view_free(sandbox->sight->view);
    words_free(sandbox->sight->asked);
    g_free(sandbox->sight);
    g_free(sandbox);
}

gboolean sandbox_has_network(const Sandbox *sandbox)
{
    return sandbox->level == LEVEL_NETWORK_SHARED;
}

const char *sandbox_level(const Sandbox *sandbox)
{
    static const char *const names[] = {"full", "network-shared", SANDBOX_LANDLOCK};
    return sandbox ? names[sandbox->level] : "none";
}

gboolean sandbox_passes(const char *variable)
{
    static const char *const patterns[] = {
        "PATH=*",
        "LD_LIBRARY_PATH=*",
        "LIBRARY_PATH=*",
        "CPATH=*",
        "C_INCLUDE_PATH=*",
        "CPLUS_INCLUDE_PATH=*",
        "COMPILER_PATH=*",
        "PKG_CONFIG_PATH=*",
        "CUDA_*",
        "NVCC_*",
        "NVHPC*",
        "OCL_ICD_*",
        "OPAL_*",
        "OMPI_CC=*",
        "OMPI_CXX=*",
        "OMPI_FC=*",
        "MPICH_*",
        "I_MPI_*",
        "FI_*",
        "CRAY*",
        "GCC_*",
        "GNU_VERSION=*",
        "PE_*",
        "SPEEDLAB_OPENCL=*",
        "CONDA_BUILD_SYSROOT=*",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++)
        if (g_pattern_match_simple(patterns[i], variable))
            return TRUE;
    const char *more = g_getenv("SPEEDLAB_VARIABLES");
    g_autoptr(Words) names = words_split(more ? more : "", ":, ");
    g_autofree char *name = g_strndup(variable, strcspn(variable, "="));
    return words_contain(names, name);
}

static Words *bubblewrap_prefix(const Sandbox *sandbox, const char *folder, const Words *readable,
                                GError **error)
{
    /* All that can be written to lies in `folder`, where its size is watched. */
    g_autofree char *tmp = g_build_filename(folder, ".tmp", NULL);
    g_autofree char *shm = g_build_filename(folder, ".shm", NULL);
    if (!folder_make(tmp, 0700, error) || !folder_make(shm, 0700, error))
        return NULL;
    Words *argv = words_of(sandbox->bwrap, "--unshare-all", "--die-with-parent", "--cap-drop",
                           "ALL", sandbox_has_network(sandbox) ? "--share-net" : NULL);
    words_add(argv, "--proc", "/proc", "--dev", "/dev", "--bind", tmp, "/tmp", "--bind", shm,
              "/dev/shm");
    g_autoptr(Words) mounts = view_as_mounts(sandbox->sight->view);
    words_extend(argv, mounts);
    for (guint i = 0; readable && i < readable->count; i++)
        words_add(argv, "--ro-bind", readable->items[i], readable->items[i]);
    words_add(argv, "--bind", folder, folder, "--chdir", folder, "--setenv", "HOME", folder);
    for (char **word = mounts->items; *word; word++)
        if (g_str_equal(*word, "--tmpfs"))
            words_add(argv, "--remount-ro", word[1]);
    words_add(argv, "--remount-ro", "/dev", "--remount-ro", "/", "--", sandbox->prlimit);
    /* A site's own limit may be lower, and cannot be raised. */
    struct rlimit tasks = {0, MOST_TASKS};
    getrlimit(RLIMIT_NPROC, &tasks);
    return words_addf(argv, "--nproc=%d", (int)MIN(tasks.rlim_max, MOST_TASKS));
}

static Words *landlock_prefix(const Sandbox *sandbox, const char *folder, const Words *readable)
{
    g_autofree char *keeper = kit_program("speedlab-keeper");
    g_autoptr(Words) rules = view_as_rules(sandbox->sight->view, readable);
    return words_add(words_extend(words_of(keeper, "--confine", folder), rules), "--");
}

gboolean sandbox_is_keeper_of(const char *words, gsize size, const char *folder)
{
    const char *const wanted[] = {"--confine", folder};
    const char *word = words;
    for (gsize i = 0; i < G_N_ELEMENTS(wanted); i++) {
        word += strlen(word) + 1;
        if (word >= words + size || !g_str_equal(word, wanted[i]))
            return FALSE;
    }
    return TRUE;
}

void sandbox_show_tool(const Sandbox *sandbox, const char *path)
{
    Sight *sight = sandbox->sight;
    g_autoptr(Words) argv = words_of(path);
    g_mutex_lock(&sight->lock);
    show_named_tools(sight->view, sight->asked, argv, NULL);
    g_mutex_unlock(&sight->lock);
}

Words *sandbox_wrap(const Sandbox *sandbox, const Words *argv, const char *folder,
                    const Words *readable, gboolean is_rank, GError **error)
{
    Sight *sight = sandbox->sight;
    g_mutex_lock(&sight->lock);
    show_named_tools(sight->view, sight->asked, argv, readable);
    Words *prefix = is_rank || sandbox->level == LEVEL_LANDLOCK
                        ? landlock_prefix(sandbox, folder, readable)
                        : bubblewrap_prefix(sandbox, folder, readable, error);
    g_mutex_unlock(&sight->lock);
    return prefix ? words_extend(prefix, argv) : NULL;
}

/* NULL where it works; else what went wrong. */
static char *try_level(Sandbox *sandbox, Level level, const char *folder)
{
    sandbox->level = level;
    if (level != LEVEL_LANDLOCK && (!sandbox->bwrap || !sandbox->prlimit))
        return g_strdup_printf("there is no %s on PATH", sandbox->bwrap ? "prlimit" : "bwrap");
    g_autoptr(Words) argv = words_of("true");
    g_autoptr(GError) error = NULL;
    g_autoptr(Finished) finished =
        process_run(&(Command){.argv = argv, .folder = folder, .sandbox = sandbox}, &error);
    if (finished && finished_well(finished))
        return NULL;
    if (finished && !*finished->log)
        return g_strdup_printf("exit status %d", finished->status);
    return g_strchomp(g_strdup(finished ? finished->log : error->message));
}

Sandbox *sandbox_probe(const Words *secret, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (!scratch)
        return NULL;
    g_autoptr(Sandbox) sandbox = g_new(Sandbox, 1);
    *sandbox = (Sandbox){LEVEL_FULL, tool_find("SPEEDLAB_BWRAP", "bwrap"),
                         tool_find(NULL, "prlimit"), g_new0(Sight, 1)};
    Sight *sight = sandbox->sight;
    g_mutex_init(&sight->lock);
    sight->view = view_new(secret);
    sight->asked = words_new();
    show_usual_tools(sight->view, sight->asked);

    g_autoptr(Words) complaints = words_new();
    for (Level level = LEVEL_FULL; level <= LEVEL_LANDLOCK; level++) {
        g_autofree char *complaint = try_level(sandbox, level, scratch->path);
        if (!complaint)
            return g_steal_pointer(&sandbox);
        words_add(complaints, complaint);
    }
    fail(error, ERROR_UNAVAILABLE,
         "cannot contain the submissions on %s, by bubblewrap (%.200s) or by Landlock (%.200s). "
         "Bubblewrap must be installed, and needs user namespaces; Landlock needs Linux 5.13. Ask "
         "the administrator for either. Or add --no-sandbox, which runs the submissions with all "
         "your rights.",
         g_get_host_name(), complaints->items[LEVEL_NETWORK_SHARED],
         complaints->items[LEVEL_LANDLOCK]);
    return NULL;
}
