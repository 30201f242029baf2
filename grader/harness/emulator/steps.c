/*
 * Numbers the accesses and waits of a call's threads. A run repeats exactly, so the number that a
 * finding notes lets a debugger stop the next run in that very step.
 */
#include "emulator.h"

static uint64_t steps;

/* For debugger.gdb: the address to which the step returns. */
volatile uintptr_t emu_stop_site;

/* debugger.gdb has a breakpoint here. */
__attribute__((noinline)) void emu_stop(void)
{
    __asm__ volatile("");
}

void emu_steps_begin_call(void)
{
    steps = 0;
}

void emu_step(uintptr_t site)
{
    emu_thread->step = ++steps;
    if (steps != sl_options.stop_at_step)
        return;
    emu_stop_site = site;
    emu_stop();
}
