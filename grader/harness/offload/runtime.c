/* The start and the end of a call, and the lock that lets the host's threads share the device. */
#include "declared.h"
#include "host_memory.h"
#include "survey.h"

#include <pthread.h>

uintptr_t off_directive;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

int off_enter(uintptr_t site)
{
    pthread_mutex_lock(&lock);
    off_directive = site;
    return 0;
}

void off_leave(const int *unused)
{
    (void)unused;
    pthread_mutex_unlock(&lock);
}

void *off_must_have(void *memory)
{
    if (!memory)
        sl_abort(SL_FAULT_UNSUPPORTED, "the memory for so much data");
    return memory;
}

void sl_runtime_start(void)
{
    off_declared_start();
}

/* Leaks are reported here and not at the end of the call, so that a wrong answer comes first. */
void sl_runtime_prepare(void)
{
    off_check_mappings();
    off_check_allocations();
}

void sl_runtime_wait(void)
{
    ENTER_DEVICE;
    sl_survey_end();
    if (!sl_is_program)
        off_host_return();
    off_wait_for_all(0);
}
