/* MPI ranks, each with a team of OpenMP threads. */
#include "compile/thread_check.h"
#include "judge/costs/thread_costs.h"
#include "judge/diagnoses/failure.h"
#include "judge/trial/safety.h"
#include "machine/compilers.h"
#include "models/mpi/mpi.h"
#include "models/openmp/openmp.h"
#include "models/openmp/timeline.h"

#define UNTIMED_THREADS 3

static gboolean equip(Toolchain *toolchain, Machine *machine, GError **error)
{
    const char *flavour = NULL;
    g_autofree char *mpicc = toolchain_use_mpi(toolchain, machine, &flavour, error);
    if (!mpicc)
        return FALSE;
    /* So few ranks that they cannot reach the threshold without their threads. */
    int cores = toolchain->timed_workers;
    toolchain->timed_workers = MAX(toolchain->nodes, cores >= 8 ? 2 : 1);
    toolchain->timed_threads_a_rank = cores / toolchain->timed_workers;
    toolchain->threads_a_rank = UNTIMED_THREADS;
    toolchain->most_workers = 4;
    toolchain->runtime_file = OPENMP_RUNTIME_FILE;
    words_add(toolchain->environment, "GOMP_SPINCOUNT=10000");

    g_autoptr(Words) compiler = words_add(tool_for_host(mpicc), "-fopenmp");
    toolchain_add_mpi_sanitizer(toolchain, compiler);
    Recipe *races = toolchain_add_openmp_check(toolchain, compiler);
    if (races)
        thread_check_extend(
            races, "models/mpi+openmp/harness", "watch_buffers",
            "MPI_Send MPI_Recv MPI_Sendrecv MPI_Isend MPI_Irecv MPI_Wait MPI_Waitall", "");
    else
        words_add(toolchain->checks_not_run, "race detector: with MPI it needs GCC");
    toolchain_add_unoptimised(toolchain, compiler)->stands_in = races != NULL;
    return toolchain_use_c(toolchain, compiler, error) &&
           toolchain_name_flavour(toolchain, flavour);
}

/* A thread that does not wait for the main thread's MPI_Wait reads a buffer too early, but what it
 * lacks is a barrier. */
static gboolean diagnose_wrong_answer(Trial *trial, const Call *call)
{
    const Hazard *hazard = safety_check(trial->safety, PURPOSE_RACE);
    if (!hazard || !hazard->report || hazard->report->cause != CAUSE_DATA_RACE)
        return diagnose_mpi_wrong_answer(trial, call);
    failure_take_report(trial, hazard->report);
    return TRUE;
}

static gboolean diagnose_hang(Trial *trial, const Call *call)
{
    return diagnose_mpi_deadlock(trial, call) || diagnose_thread_overhead(trial, call);
}

static void count_costs(Trial *trial, const Call *timed, Costs *costs)
{
    count_thread_costs(trial, timed, costs);
    mpi_count_costs(trial, timed, costs);
}

static const ModelHooks hooks = {
    .communicates = mpi_communicates,
    .of_wrong_answer = diagnose_wrong_answer,
    .of_unexplained = diagnose_mpi_messages,
    .of_hang = diagnose_hang,
    .explain_stuck_ranks = mpi_explain_stuck_ranks,
    .count_costs = count_costs,
    .debug_ranks = mpi_debug_ranks,
    .watch_timeline = openmp_watch_timeline,
};

const Model mpi_openmp_model = {
    .name = "mpi+openmp",
    .title = "MPI with OpenMP",
    .language = &c_language,
    .workers = WORKERS_RANKS,
    .equip = equip,
    .hooks = &hooks,
};
