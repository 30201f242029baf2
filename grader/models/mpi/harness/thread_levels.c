/*
 * Which threads may call MPI, and when. Above MPI_THREAD_FUNNELED, one lock guards the state of the
 * watches. A thread holds it from the start of a watched call to its end, except while it waits.
 */
#include "matching.h"

#include <pthread.h>

int sl_mpi_thread_level = MPI_THREAD_FUNNELED;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool has_lock;

void sl_mpi_lock(void)
{
    if (sl_mpi_thread_level <= MPI_THREAD_FUNNELED || has_lock)
        return;
    pthread_mutex_lock(&lock);
    has_lock = true;
}

void sl_mpi_unlock(void)
{
    if (has_lock)
        pthread_mutex_unlock(&lock);
    has_lock = false;
}

int sl_mpi_relock(int result)
{
    sl_mpi_lock();
    return result;
}

static uintptr_t rival_for(uintptr_t object)
{
    return sl_mpi_unordered_use ? sl_mpi_unordered_use(object, sl_mpi_call.site) : 0;
}

void sl_mpi_check_thread(void)
{
    int is_main = 1;
    PMPI_Is_thread_main(&is_main);
    if (!is_main && sl_mpi_thread_level <= MPI_THREAD_FUNNELED)
        sl_refuse(CAUSE_NOT_FUNNELED, sl_mpi_call.site, 0,
                  "A thread other than the main one calls %s at @1. %s does not allow that.",
                  sl_mpi_call.name,
                  sl_mpi_thread_level == MPI_THREAD_FUNNELED
                      ? "MPI_THREAD_FUNNELED"
                      : "MPI_THREAD_SINGLE, which MPI_Init asks for,");
    /* Two threads' messages may reach MPI in another order than they reach the log. */
    if (!is_main && sl_mpi_thread_level == MPI_THREAD_MULTIPLE)
        sl_mpi_stop_log();
    uintptr_t rival =
        sl_mpi_thread_level == MPI_THREAD_SERIALIZED ? rival_for((uintptr_t)&lock) : 0;
    if (!rival)
        return;
    sl_advise("Put a barrier between the two calls, or put both in one `critical`. Or ask "
              "MPI_Init_thread for MPI_THREAD_MULTIPLE.");
    sl_refuse(CAUSE_DATA_RACE, sl_mpi_call.site, rival,
              "Two threads may call MPI at the same time, in @1 and in @2. MPI_THREAD_SERIALIZED "
              "does not allow that.");
}

void sl_mpi_check_collective_thread(MPI_Comm comm)
{
    uintptr_t rival = sl_mpi_thread_level == MPI_THREAD_MULTIPLE ? rival_for((uintptr_t)comm) : 0;
    if (!rival)
        return;
    sl_advise("Let one thread make the collective calls, or put a barrier between them. Or give "
              "each thread a communicator of its own, from MPI_Comm_dup.");
    sl_refuse(CAUSE_DATA_RACE, sl_mpi_call.site, rival,
              "Two threads may make collective calls on one communicator at the same time, in @1 "
              "and in @2. The ranks can then pair them wrongly.");
}
