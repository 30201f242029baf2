/*
 * __activemask() names the lanes that happen to run together. CUDA does not promise that lanes come
 * together again after a loop that they leave at different times, so here they do not.
 */
#include "emulator.h"

/* What a thread has done since it last met other lanes. */
typedef struct {
    uint32_t barrier; /* the time of the block's last barrier */
    uint32_t turns;   /* how often an access came no later in the code than the one before */
    uintptr_t site, first_site;
    uint32_t split_mask; /* its latest active mask, if that left out lanes at the same call */
} Path;

static Path paths[MOST_THREADS];

static Path *path_of(int thread)
{
    if (paths[thread].barrier != emu_clock.barrier)
        paths[thread] = (Path){.barrier = emu_clock.barrier};
    return &paths[thread];
}

void emu_path_note(uintptr_t site)
{
    Path *path = path_of(emu_thread->id);
    path->turns += site <= path->site;
    path->site = site;
    path->first_site = path->first_site ? path->first_site : site;
}

bool emu_came_around_to(int thread, uintptr_t site)
{
    return emu_clock.barrier != emu_clock.block && path_of(thread)->first_site > site;
}

void emu_path_join(int thread)
{
    paths[thread].turns = 0;
    paths[thread].site = 0;
}

/* The lanes that have come to the same call by the same path, once no other can move. */
void emu_warp_tell_who_is_active(Warp *warp)
{
    int base = (int)(warp - emu_warps) * WARP_LANES;
    Thread *lanes = &emu_threads[base];
    const Thread *first = &lanes[__builtin_ctz(warp->asking_who_is_active)];
    uint32_t at_call = 0, active = 0;
    for (EACH_LANE(lane, warp->asking_who_is_active))
        at_call |= (uint32_t)(lanes[lane].site == first->site) << lane;
    /* A large case does not follow every access. */
    for (EACH_LANE(lane, at_call))
        active |= (uint32_t)(emu_is_sampling() ||
                             path_of(lanes[lane].id)->turns == path_of(first->id)->turns)
                  << lane;
    for (EACH_LANE(lane, active)) {
        lanes[lane].value = active;
        path_of(lanes[lane].id)->split_mask = active == at_call ? 0 : active;
    }
    warp->asking_who_is_active &= ~active;
    warp->ready |= active;
}

bool emu_mask_is_split(const Thread *thread)
{
    return path_of(thread->id)->split_mask == thread->mask;
}
