/* Decides whether the host or the device may touch an address. */
#include "survey.h"

#include <string.h>

static bool is_local(uintptr_t address)
{
    const Launch *launch = &off_launch;
    uintptr_t bottom = (uintptr_t)__builtin_frame_address(0);
    if (range_holds(launch->thread_stacks, bottom, 1))
        bottom = launch->stack_bottom;
    return (address >= bottom && address < launch->stack_top) ||
           range_holds(launch->thread_stacks, address, 1);
}

static void doubt_value(Block *block, const Access *access)
{
    const Mapping *mapping = block->mapping;
    uint32_t word = 0;
    if (*sl_status->finding.text || !block->allocation || access->range.size < sizeof word)
        return;
    memcpy(&word, (void *)access->range.start, sizeof word);
    if (mapping && *off_freshness(block, access->range) == NEWER_ON_HOST) {
        sl_advise("Set those values before the data region or on the device, or send them with an "
                  "update directive. A data clause copies nothing if the array is present.");
        sl_doubt(CAUSE_NOT_MAPPED, access->site,
                 "at @1, the device reads an old value. The host changed its own copy after the "
                 "array was mapped.");
    } else if (word == SL_POISON * 0x01010101U) {
        sl_advise("Write the value on the device first, or set it on the host and map it "
                  "with a clause that copies it in.");
        sl_doubt(CAUSE_NOT_INITIALISED, access->site,
                 "at @1, the device reads a value that nothing had set there.");
    }
}

static void access_from_device(Access *access)
{
    uintptr_t address = access->range.start;
    if (is_local(address)) {
        bool threads_share_it = off_launch.shared_stack && address >= off_launch.shared_stack;
        access->sharing_loops = off_loops_sharing(address);
        if (!off_variables_check(access) && (threads_share_it || access->sharing_loops))
            off_races_check_stack(access);
        return;
    }
    Block *block = off_block_near(address);
    if (off_may_be_declared(address))
        off_declared_check(access);
    if (!block && off_is_static_data(address))
        return;
    if (!block)
        off_stop_unmapped(access);
    if (!range_holds(block->range, address, access->range.size))
        off_stop_outside(block, access);
    /* GCC may end such a reduction atomically, but OpenMP promises that only within the team. */
    access->ends_reduction = block->reduced_in_teams_at == off_launch.start;
    if (access->ends_reduction && access->excludes)
        access->excludes = OWN_TEAM;
    if (off_variables_check(access))
        return;
    off_races_check(block, access);
    if (access->kind == LOAD)
        doubt_value(block, access);
}

void off_access(const volatile void *address, size_t size, uintptr_t site, AccessKind kind,
                Exclusion excludes)
{
    if (!size)
        return;
    Access access = {{(uintptr_t)address, size}, site, kind, excludes, 0, false};
    if (sl_surveys()) {
        off_survey_access(&access);
        return;
    }
    if (off_on_device) {
        for (Exclusion held = excludes + 1; held <= EVERYBODY; held++)
            access.excludes = off_launch.locks[held] ? held : access.excludes;
        access_from_device(&access);
        return;
    }
    ENTER_DEVICE;
    off_host_check(&access);
    if (kind == STORE && off_may_be_declared(access.range.start))
        off_declared_note_store(access.range, site);
}
