/*
 * Checks the fences of locks. A lock is a value that one thread changes by an atomic and then puts
 * back, so it is known only at its release. Each release is compared with the one before: if two
 * threads have guarded the same data, then each needs a fence after it takes the lock and another
 * before it releases it, and both must reach the other thread.
 */
#include "program.h"

#include <string.h>

#define REMEMBERED_LOCKS 251

typedef enum { NO_FENCE, BLOCK_FENCE, DEVICE_FENCE } Fence;

/* An access to guarded data, and the widest fence between it and the nearer end of the hold. */
typedef struct {
    uintptr_t address, site;
    uint32_t time;
    Fence fence;
} Use;

typedef struct {
    uintptr_t lock, site;
    uint64_t free_value;
    uint32_t time; /* at which it was taken, and later of its release */
    int thread;
    Use first, last_store;
    struct {
        uint32_t time;
        int thread;
        uintptr_t store_site, site;
    } unordered;
} Hold;

static Hold holds[MOST_THREADS], released[REMEMBERED_LOCKS];
static Access latest_atomic;

static Hold *present_hold(void)
{
    Hold *hold = &holds[emu_thread->id];
    return hold->lock && hold->time >= emu_clock.block ? hold : NULL;
}

static bool stores_what_other_uses(const Hold *hold, const Hold *other)
{
    uintptr_t stored = hold->last_store.address;
    return stored && (stored == other->first.address || stored == other->last_store.address);
}

static void check_fence(const Hold *hold, const Use *use, Fence needed, const char *where)
{
    if (!use->address || use->fence >= needed)
        return;
    sl_advise("Call __threadfence() just after the lock is taken, and again just before it is "
              "released. An atomic orders only its own value, and __threadfence_block() reaches "
              "only the threads of one block.");
    sl_refuse(CAUSE_DATA_RACE, use->site, hold->site,
              "at @1, %s uses data under the lock that it takes at @2, with no fence %s%s. So the "
              "holders of the lock may not see each other's values.",
              emu_name_thread(hold->thread, emu_block_at(hold->time)).text,
              use->fence == BLOCK_FENCE ? "that reaches other blocks " : "", where);
}

static void check_fences(const Hold *hold, Fence needed)
{
    check_fence(hold, &hold->first, needed, "between the two");
    check_fence(hold, &hold->last_store, needed, "before the release");
}

static void check_unguarded_store(const Hold *hold, const Hold *earlier)
{
    if (hold->unordered.time < earlier->time || hold->unordered.thread != earlier->thread ||
        emu_block_at(hold->unordered.time) != emu_block_at(earlier->time))
        return;
    sl_advise("Move the store before the fence and the release of the lock.");
    sl_refuse(CAUSE_DATA_RACE, hold->unordered.store_site, hold->unordered.site,
              "at @1, %s writes a value after it has released the lock under which %s reads it "
              "at @2.",
              emu_name_thread(earlier->thread, emu_block_at(earlier->time)).text,
              emu_name_running_thread().text);
}

static void release(Hold *hold)
{
    Hold *earlier = &released[hold->lock / sizeof(uint32_t) % REMEMBERED_LOCKS];
    /* A whole block may work under one thread's lock, which cannot be followed. */
    if (hold->last_store.time < emu_clock.barrier)
        hold->last_store.fence = DEVICE_FENCE;
    hold->time = emu_clock.now;
    bool is_other_block = earlier->time < emu_clock.block;
    if (earlier->lock == hold->lock && earlier->time >= emu_clock.launch &&
        (is_other_block || earlier->thread != hold->thread)) {
        if (stores_what_other_uses(hold, earlier) || stores_what_other_uses(earlier, hold)) {
            check_fences(earlier, is_other_block ? DEVICE_FENCE : BLOCK_FENCE);
            check_fences(hold, is_other_block ? DEVICE_FENCE : BLOCK_FENCE);
        }
        check_unguarded_store(hold, earlier);
    }
    *earlier = *hold;
    hold->lock = 0;
}

void emu_locks_check(const Region *region, const Access *access)
{
    if (access->kind >= ATOMIC_SUM) {
        latest_atomic = *access;
        return;
    }
    Hold *hold = present_hold();
    if (hold && access->address == hold->lock && access->kind == STORE)
        release(hold);
    if (!hold || !hold->lock || access->address == hold->lock || region->space == SPACE_SHARED)
        return;
    Use use = {access->address, access->site, emu_clock.now, NO_FENCE};
    if (access->kind == STORE)
        hold->last_store = use;
    if (hold->first.address)
        return;
    use.fence = hold->time < emu_clock.barrier ? DEVICE_FENCE : hold->first.fence;
    hold->first = use;
}

void emu_locks_note_change(const void *address, size_t size, uint64_t bits)
{
    if (latest_atomic.address != (uintptr_t)address || latest_atomic.kind == ATOMIC_SUM)
        return;
    Hold *hold = present_hold();
    uint64_t old = 0;
    memcpy(&old, address, size);
    if (hold && hold->lock == (uintptr_t)address && bits == hold->free_value)
        release(hold);
    else if (old == 0 || (old == 1 && bits == 0))
        holds[emu_thread->id] = (Hold){(uintptr_t)address, latest_atomic.site, old, emu_clock.now,
                                       .thread = emu_thread->id};
}

void emu_locks_note_fence(bool reaches_other_blocks)
{
    Hold *hold = present_hold();
    if (!hold)
        return;
    Fence fence = reaches_other_blocks ? DEVICE_FENCE : BLOCK_FENCE;
    Use *use = hold->first.address ? &hold->last_store : &hold->first;
    use->fence = fence > use->fence ? fence : use->fence;
}

void emu_locks_note_unordered(uint32_t time, int thread, uintptr_t store_site, uintptr_t site)
{
    Hold *hold = present_hold();
    if (hold)
        hold->unordered = (__typeof__(hold->unordered)){time, thread, store_site, site};
}
