/* Decides whether the host or the device may touch an address. */
#include "declared.h"
#include "host_memory.h"
#include "rehearsal.h"
#include "survey.h"
#include "values.h"

#define STEPS_BETWEEN_CLOCKS (1 << 22)

static inline bool is_local(uintptr_t address)
{
    const Launch *launch = &off_launch;
    uintptr_t bottom = (uintptr_t)__builtin_frame_address(0);
    if (range_holds(launch->thread_stacks, bottom, 1))
        bottom = launch->stack_bottom;
    return (address >= bottom && address < launch->stack_top) ||
           range_holds(launch->thread_stacks, address, 1);
}

bool off_is_of_a_runtime(uintptr_t address)
{
    const uintptr_t first_page = 4096;
    return sl_is_program && (off_file_flags & (FILE_IS_FORTRAN | FILE_IS_UNUSUAL)) &&
           address >= first_page && !off_block_near(address) && !off_heap_at(address) &&
           !off_is_static_data(address) && !range_holds(off_host_stack(), address, 1) &&
           !off_mapping_at((Range){address, 1});
}

/* NULL for memory that the device may use, and that needs no other check. */
static inline Block *block_for(const Access *access)
{
    uintptr_t address = access->range.start;
    Block *block = off_block_near(address);
    if (block && range_holds(block->range, address, access->range.size))
        return block;
    if (block)
        off_stop_outside(block, access);
    bool is_hosts = off_is_static_data(address)
                        ? sl_is_program && off_knows_declared && off_is_static_variable(address) &&
                              !off_may_be_declared(address)
                        : !off_is_of_a_runtime(address);
    if (is_hosts)
        off_stop_unmapped(access);
    return NULL;
}

static void access_local(Access *access)
{
    uintptr_t address = access->range.start;
    bool threads_share_it = off_launch.shared_stack && address >= off_launch.shared_stack;
    access->sharing_loops = off_loops_sharing(address);
    if (!off_variables_check(access) && (threads_share_it || access->sharing_loops))
        off_races_check_stack(access);
}

static void access_from_device(Access *access)
{
    bool is_on_stack = is_local(access->range.start);
    Block *block = is_on_stack ? NULL : block_for(access);
    if (block && block->awaits_allocation)
        off_declared_allocate_for(block);
    if (off_rehearses) {
        off_rehearsal_access(access, is_on_stack);
        return;
    }
    if (is_on_stack) {
        access_local(access);
        return;
    }
    if (!(block && off_has_own_copy(block)) && off_may_be_declared(access->range.start))
        off_undeclared_check(access);
    if (!block)
        return;
    /* GCC may end such a reduction atomically, but OpenMP promises that only within the team. */
    access->ends_reduction = block->reduced_in_teams_at == off_launch.start;
    if (access->ends_reduction && access->excludes)
        access->excludes = OWN_TEAM;
    bool is_unchecked = off_variables_check(access);
    if (off_has_own_copy(block) && (!is_unchecked || sl_is_program))
        off_values_on_device(block, access);
    if (!is_unchecked)
        off_races_check(block, access);
    else if (access->kind == STORE && sl_is_program)
        off_set_freshness(block, access->range, NEWER_ON_DEVICE);
}

static void skim_store(const Access *access)
{
    Block *block = is_local(access->range.start) ? NULL : block_for(access);
    if (!block || !off_has_own_copy(block))
        return;
    off_values_on_device(block, access);
    off_set_freshness(block, access->range, NEWER_ON_DEVICE);
}

static void access_from_host(const Access *access)
{
    ENTER_DEVICE;
    off_directive = 0;
    off_host_check(access);
    if (access->kind == STORE && off_may_be_declared(access->range.start))
        off_undeclared_note_store(access->range, access->site);
}

void off_access(const volatile void *address, size_t size, uintptr_t site, AccessKind kind,
                Exclusion excludes)
{
    if (!size)
        return;
    Access access = {{(uintptr_t)address, size}, site, kind, excludes, .is_atomic = excludes};
    if (sl_surveys()) {
        off_survey_access(&access);
    } else if (!off_on_device) {
        if (off_may_be_watched(access.range) || off_may_be_declared(access.range.start))
            access_from_host(&access);
    } else if (off_skims) {
        if (kind == STORE)
            skim_store(&access);
    } else {
        if (++off_steps % STEPS_BETWEEN_CLOCKS == 0)
            off_pace_check_time();
        off_variables_settle();
        if (off_launch.locks[EVERYBODY])
            access.excludes = EVERYBODY;
        else if (!excludes && off_launch.locks[OWN_TEAM])
            access.excludes = OWN_TEAM;
        access.locks = access.excludes == EVERYBODY ? UINT8_MAX : off_launch.held_locks;
        access_from_device(&access);
    }
}
