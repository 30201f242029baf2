/* The parts of cooperative groups that can find a fault. The rest is in their headers. */
#include "emulator.h"

/* The lanes of the running thread's tile. `parent_lanes` is 0 where the parent is the block. */
unsigned emu_tile_lanes(unsigned parent_lanes, unsigned size)
{
    if (!emu_thread)
        sl_refuse(CAUSE_NONE, CALLER, 0, "host code makes a tile at @1. Only a kernel can.");
    emu_step(CALLER);
    if (size < 1 || size > WARP_LANES || (size & (size - 1))) {
        sl_advise("Make tiles of 1, 2, 4, 8, 16 or 32 threads.");
        sl_refuse(CAUSE_NONE, CALLER, 0,
                  "at @1, %s makes a tile of %u threads. A size that is given as an argument must "
                  "be a power of two up to 32.",
                  emu_name_running_thread().text, size);
    }
    unsigned members = parent_lanes ? parent_lanes : ~0U;
    unsigned lower = members & ((1U << emu_thread->id % WARP_LANES) - 1);
    unsigned own_tile = (unsigned)__builtin_popcount(lower) / size, rank = 0, lanes = 0;
    for (EACH_LANE(lane, members))
        lanes |= (unsigned)(rank++ / size == own_tile) << lane;
    return lanes;
}
