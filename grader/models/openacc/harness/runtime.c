/* OpenACC. From GCC 10 on, the profiling interface tells the size of each launch. */
#include "checkers/watch.h"

#include <openacc.h>

#if defined SL_GCC_OPENACC && __has_include(<acc_prof.h>)
#define HAS_PROFILING
#include <acc_prof.h>

static void on_launch(acc_prof_info *info, acc_event_info *event, acc_api_info *api)
{
    (void)info, (void)api;
    const acc_launch_event_info *launch = &event->launch_event;
    sl_note_launch(launch->num_gangs,
                   launch->num_gangs * launch->num_workers * launch->vector_length);
}
#endif

void sl_runtime_start(void)
{
    /* A whole program may start and stop the device itself, and GCC allows that only once. */
    if (!sl_is_program)
        acc_init(acc_get_device_type());
#ifdef HAS_PROFILING
    acc_prof_register(acc_ev_enqueue_launch_start, on_launch, acc_reg);
#endif
}

void sl_runtime_prepare(void)
{
}

void sl_runtime_wait(void)
{
    if (!sl_is_program)
        acc_wait_all();
}
