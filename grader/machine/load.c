#include "machine/load.h"

#include "base/parallel.h"

#include <time.h>

#define SPIN_SECONDS 0.04
#define LEAST_SHARE 0.6
/* New threads may share a core until the scheduler has spread them. */
#define LOOKS 3

static double seconds_by(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static gpointer spin_until(gpointer end)
{
    while (seconds_by(CLOCK_MONOTONIC) < *(const double *)end)
        continue;
    return NULL;
}

static double share_of_cores(int cores)
{
    GThread *threads[MOST_TIMED_CORES] = {0};
    double used = seconds_by(CLOCK_PROCESS_CPUTIME_ID);
    double end = seconds_by(CLOCK_MONOTONIC) + SPIN_SECONDS;
    for (int i = 0; i < cores; i++)
        threads[i] = thread_start("load", spin_until, &end);
    for (int i = 0; i < cores; i++)
        thread_join(threads[i]);
    return (seconds_by(CLOCK_PROCESS_CPUTIME_ID) - used) / (SPIN_SECONDS * cores);
}

gboolean machine_is_busy(const Machine *machine)
{
    for (int look = 0; look < LOOKS; look++)
        if (share_of_cores(MIN(machine->cores, MOST_TIMED_CORES)) >= LEAST_SHARE)
            return FALSE;
    return TRUE;
}
