/* MPI: on this node by Open MPI's or MPICH's mpiexec, and across a Slurm job's nodes by srun. */
#include "base/files.h"
#include "build/models/shared.h"
#include "machine/tools.h"

#include <string.h>

/* mpicc.mpich goes with the mpiexec.mpich beside it, whatever else is on PATH. */
static char *launcher_beside(const char *mpicc)
{
    const char *name = strrchr(mpicc, '/') + 1;
    if (!g_str_has_prefix(name, "mpicc") || g_getenv("SPEEDLAB_MPIEXEC"))
        return NULL;
    g_autofree char *beside =
        g_strdup_printf("%.*smpiexec%s", (int)(name - mpicc), mpicc, name + strlen("mpicc"));
    return is_file(beside) ? g_steal_pointer(&beside) : NULL;
}

static void launch_open_mpi(Toolchain *toolchain)
{
    /* A one-task step has one slot, however many cores. */
    words_add(toolchain->launcher, "--oversubscribe", "--bind-to", "none");
    words_add(toolchain->environment, "OMPI_ALLOW_RUN_AS_ROOT=1",
              "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
              /* Shared memory alone: probing for networks takes longer than the check. */
              "OMPI_MCA_pml=ob1", "OMPI_MCA_btl=self,vader", "OMPI_MCA_osc=^ucx",
              "OMPI_MCA_btl_vader_single_copy_mechanism=none",
              /* In the runner's folder, so that a killed run leaves nothing in /dev/shm. */
              "OMPI_MCA_btl_vader_backing_directory=.", "OMPI_MCA_btl_sm_backing_directory=.",
              "OMPI_MCA_plm=isolated", "OMPI_MCA_odls_base_sigkill_timeout=0");
    words_add(toolchain->crowded_environment, "OMPI_MCA_mpi_yield_when_idle=1");
}

/* Sets `plugin` to srun's option for this MPI, where that is known. */
static gboolean use_mpiexec(Toolchain *toolchain, const char *beside, const char **flavour,
                            const char **plugin, GError **error)
{
    g_autofree char *mpiexec =
        beside ? g_strdup(beside)
               : tool_require("SPEEDLAB_MPIEXEC", "mpiexec mpirun", "Open MPI or MPICH", error);
    g_autofree char *about = mpiexec ? tool_version_text(mpiexec, error) : NULL;
    if (!about)
        return FALSE;
    words_add(toolchain->launcher, mpiexec);
    if (strstr(about, "HYDRA")) {
        *flavour = "MPICH";
        *plugin = "--mpi=pmi2";
        /* Else it would wait for a Slurm step that never starts. */
        words_add(toolchain->launcher, "-launcher", "fork");
    } else if (strstr(about, "Open MPI") || strstr(about, "OpenRTE")) {
        *flavour = "Open MPI";
        *plugin = "--mpi=pmix";
        launch_open_mpi(toolchain);
    }
    words_add(toolchain->launcher, "-n");
    return TRUE;
}

/* The cluster's launcher, if it is srun: no other lets us say where rank 0 runs. */
static Words *chosen_srun(void)
{
    const char *text = g_getenv("SPEEDLAB_LAUNCHER");
    g_auto(GStrv) argv = NULL;
    if (!text || !g_shell_parse_argv(text, NULL, &argv, NULL) || !g_str_has_suffix(argv[0], "srun"))
        return NULL;
    return words_append(words_new(), (const char *const *)argv);
}

/* Where the job's nodes cannot work together, one of them still gives a verdict. */
static void spread_over_nodes(Toolchain *toolchain, const Machine *machine, const Words *srun)
{
    g_autoptr(GError) cause = NULL;
    toolchain->spread = spread_new(machine, toolchain->gpu, srun, TRUE, &cause);
    if (!toolchain->spread) {
        words_addf(toolchain->checks_not_run, "ranks on the job's other nodes: %s", cause->message);
        return;
    }
    toolchain->nodes = (int)toolchain->spread->nodes->count;
    toolchain->timed_workers = toolchain->nodes * toolchain->spread->cores;
    g_autofree char *name =
        g_strdup_printf("%s, on %d nodes", toolchain->main->name, toolchain->nodes);
    toolchain->main->name = g_intern_string(name);
}

char *toolchain_use_mpi(Toolchain *toolchain, const Machine *machine, const char **flavour,
                        GError **error)
{
    g_autofree char *mpicc = tool_require("SPEEDLAB_MPICC", "mpicc", "Open MPI or MPICH", error);
    if (!mpicc)
        return NULL;
    words_add(toolchain->harness_files, "team_mpi.c", "watch_mpi.c", "watch_mpi_requests.c",
              "watch_mpi_collectives.c", "detached.c");
    words_add(toolchain->libraries, "-lpthread");
    toolchain->main->name = "answers and deadlocks (synchronous sends)";

    gboolean may_srun = machine->uses_srun && !machine->sandbox && spread_has_job();
    g_autoptr(Words) srun = may_srun ? chosen_srun() : NULL;
    g_autofree char *beside = launcher_beside(mpicc);
    /* As on a Cray, whose compiler is cc. */
    gboolean has_only_srun = srun && !beside && !g_getenv("SPEEDLAB_MPIEXEC");
    const char *plugin = NULL;
    *flavour = "MPI";
    if (!has_only_srun && !use_mpiexec(toolchain, beside, flavour, &plugin, error))
        return NULL;
    if (!srun)
        srun = words_of("srun", plugin);
    if (may_srun && spread_has_nodes())
        spread_over_nodes(toolchain, machine, srun);
    if (has_only_srun && !toolchain->spread &&
        !(toolchain->spread = spread_new(machine, NULL, srun, FALSE, error)))
        return NULL;
    return g_steal_pointer(&mpicc);
}

gboolean toolchain_name_flavour(Toolchain *toolchain, const char *flavour)
{
    g_autofree char *title = toolchain->compiler;
    toolchain->compiler = g_strdup_printf("%s (%s)", title, flavour);
    return TRUE;
}

static gboolean equip(Toolchain *toolchain, Machine *machine, GError **error)
{
    const char *flavour = NULL;
    g_autofree char *mpicc = toolchain_use_mpi(toolchain, machine, &flavour, error);
    if (!mpicc)
        return FALSE;
    g_autoptr(Words) compiler = words_of(mpicc);
    words_add(toolchain->harness_files, "memory_host.c", "runtime_plain.c");
    toolchain_add_address_sanitizer(toolchain, compiler);
    return toolchain_use_c(toolchain, compiler, error) &&
           toolchain_name_flavour(toolchain, flavour);
}

const Model mpi_model = {"mpi", "MPI", WORKERS_RANKS, FALSE, equip, NULL};
