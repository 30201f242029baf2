/* MPI ranks that share one GPU. Arrays arrive on the host, as MPI need not know of the GPU. */
#include "build/models/shared.h"

extern const Model cuda_model;

static gboolean equip(Toolchain *toolchain, Machine *machine, GError **error)
{
    gboolean has_cuda = cuda_model.equip(toolchain, machine, error);
    const char *flavour = NULL;
    g_autofree char *mpicc =
        has_cuda ? toolchain_use_mpi(toolchain, machine, &flavour, error) : NULL;
    if (!mpicc)
        return FALSE;
    if (toolchain->gpu && toolchain->gpu->exclusive)
        toolchain->cannot_run =
            g_strdup("cannot run several ranks on this GPU: its compute mode allows "
                     "one process at a time. Use a node whose GPU is in the default mode.");
    /* Each rank opens the GPU, which takes time and memory. */
    toolchain->most_workers = MAX(toolchain->nodes, 3);
    toolchain->timed_workers = MAX(toolchain->nodes, 2);

    Words *commands[] = {toolchain->main->compile, toolchain->main->link,
                         toolchain->harness_compile};
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        words_add(commands[i], "-ccbin", mpicc, "-DOMPI_SKIP_MPICXX", "-DMPICH_SKIP_MPICXX");
    words_add(toolchain->libraries, "-lstdc++");
    return toolchain_name_flavour(toolchain, flavour);
}

const Model hybrid_cuda_model = {"mpi+cuda", "MPI with CUDA", WORKERS_RANKS, TRUE, equip, "block"};
