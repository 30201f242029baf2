#include "models/pthreads/timeline.h"

gboolean pthreads_watch_timeline(Toolchain *toolchain, GError **error)
{
    (void)error;
    words_add(toolchain->checker_files, "models/pthreads/harness/timeline.c");
    toolchain_wrap(toolchain, "pthread_create pthread_join pthread_mutex_lock pthread_cond_wait "
                              "pthread_barrier_wait sem_wait");
    return TRUE;
}
