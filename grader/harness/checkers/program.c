/* Starts the checkers for a program that has its own main(). The linker sends the call of main()
 * through here (--wrap), and all of it counts as one call. */
#include "timeline.h"
#include "watch.h"

#include <stdlib.h>
#include <unistd.h>

int __real_main(int argc, char **argv, char **environment);

int __wrap_main(int argc, char **argv, char **environment)
{
    const char *folder = getenv(SL_EVIDENCE_VARIABLE);
    sl_status_open(folder ? folder : ".", getpid());
    sl_options = (SlOptions){.fill = SL_POISON, .watches_buffers = true};
    sl_options.records_timeline = getenv(SL_TIMELINE_VARIABLE) != NULL;
    sl_runtime_start();
    sl_timeline_prepare();

    sl_calls_made = 1;
    sl_status->phase = SL_IN_CALL;
    sl_timeline_begin();
    int status = __real_main(argc, argv, environment);
    sl_runtime_wait();
    sl_status->phase = SL_RETURNED;
    sl_timeline_end();
    /* A destructor may launch a kernel, as a constructor may. */
    sl_calls_made = 0;
    return status;
}
