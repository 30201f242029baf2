/*
 * Keeps a long program within reach. Once a region has been checked closely for a while, most of
 * its later launches are skimmed: only their stores are followed, so the host still knows what is
 * stale.
 */
#include "survey.h"

#include <string.h>
#include <time.h>

#define MOST_REGIONS 509
#define FIRST_LAUNCHES 4
#define FIRST_STEPS (1 << 22)
/* Two in a row are checked, as many loops swap two arrays. */
#define LAUNCHES_IN_A_ROUND 64
#define CHECKED_IN_A_ROUND 2

typedef struct {
    uintptr_t site;
    uint64_t launches, steps;
    uint32_t checked_at;
} Region;

__thread bool off_checks_closely, off_skims;
uint64_t off_steps;
bool off_has_hooks;

static Region regions[MOST_REGIONS], *running;

void off_pace_begin_region(void)
{
    running = &regions[off_directive % MOST_REGIONS];
    if (running->site != off_directive)
        *running = (Region){.site = off_directive};
    uint64_t launch = running->launches++;
    off_skims = sl_is_program && launch >= FIRST_LAUNCHES && running->steps > FIRST_STEPS &&
                launch % LAUNCHES_IN_A_ROUND >= CHECKED_IN_A_ROUND &&
                !off_has_unsent_changes(running->checked_at);
    if (!off_skims)
        running->checked_at = off_now;
    if (off_skims && !*sl_status->not_checked)
        strcpy(sl_status->not_checked,
               "races in every launch: a region that runs often is checked in its first launches, "
               "and then in 2 of every 64");
    off_checks_closely = off_has_hooks && !off_skims && !sl_surveys();
    off_steps = 0;
}

void off_pace_end_region(void)
{
    running->steps += off_steps;
    off_checks_closely = off_skims = false;
    off_pace_check_time();
}

void off_pace_check_time(void)
{
    struct timespec used;
    if (sl_is_program && sl_options.emulator_seconds > 0 &&
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used) == 0 &&
        (double)used.tv_sec + 1e-9 * (double)used.tv_nsec > sl_options.emulator_seconds)
        sl_abort(SL_FAULT_UNSUPPORTED, SL_EMULATOR_TOO_SLOW);
}
