/* The table of regions, and the arena in which allocations lie far apart. */
#include "emulator.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define ARENA_BYTES ((size_t)1 << 38)
#define GAP_BYTES ((size_t)4 << 20)
#define PAGE_BYTES ((size_t)64 << 10) /* the largest of any supported machine */
#define CACHE_SLOTS 251
#define REMEMBERED_FREES 64

uintptr_t emu_arena_start, emu_arena_size;
size_t emu_allocated_bytes;

static Region **regions; /* by address */
static size_t region_count;
static Region *cache[CACHE_SLOTS];
static Region freed[REMEMBERED_FREES];

void *emu_must_have(void *memory)
{
    if (!memory)
        sl_abort(SL_FAULT_MACHINE, "the emulator is out of memory");
    return memory;
}

void *emu_zeros_new(size_t bytes)
{
    void *zeros = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return emu_must_have(zeros == MAP_FAILED ? NULL : zeros);
}

void emu_zeros_free(void *zeros, size_t bytes)
{
    if (zeros)
        munmap(zeros, bytes);
}

static size_t count_starting_by(uintptr_t address)
{
    size_t low = 0, high = region_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (regions[middle]->start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Region *emu_region_add(Region region)
{
    regions = emu_must_have(reallocarray(regions, region_count + 1, sizeof(Region *)));
    size_t place = count_starting_by(region.start);
    memmove(regions + place + 1, regions + place, (region_count++ - place) * sizeof(Region *));
    regions[place] = emu_must_have(calloc(1, sizeof region));
    *regions[place] = region;
    emu_windows_close();
    return regions[place];
}

Region *emu_region_at(uintptr_t address)
{
    Region **slot = &cache[(uint32_t)(address >> 12) % CACHE_SLOTS];
    if (*slot && address - (*slot)->start < (*slot)->size)
        return *slot;
    size_t place = count_starting_by(address);
    if (!place || address - regions[place - 1]->start >= regions[place - 1]->size)
        return NULL;
    return *slot = regions[place - 1];
}

Region *emu_region_numbered(size_t place)
{
    return place < region_count ? regions[place] : NULL;
}

Region *emu_region_near(uintptr_t address, size_t reach)
{
    size_t place = count_starting_by(address);
    Region *before = place ? regions[place - 1] : NULL;
    Region *after = place < region_count ? regions[place] : NULL;
    size_t past = before ? address - before->start : SIZE_MAX;
    if (before)
        past = past > before->size ? past - before->size : 0;
    size_t short_of = after ? after->start - address : SIZE_MAX;
    if (past > reach && short_of > reach)
        return NULL;
    return past <= short_of ? before : after;
}

Window emu_gap_around(uintptr_t address)
{
    size_t place = count_starting_by(address);
    Window gap = {place ? regions[place - 1]->start + regions[place - 1]->size : 0,
                  place < region_count ? regions[place]->start : UINTPTR_MAX};
    if (address < emu_arena_start && gap.end > emu_arena_start)
        gap.end = emu_arena_start;
    if (address >= emu_arena_start && gap.start < emu_arena_start + emu_arena_size)
        gap.start = emu_arena_start + emu_arena_size;
    return gap;
}

static size_t mapped_bytes(size_t size, size_t guard)
{
    return (size + 2 * guard + PAGE_BYTES) & -PAGE_BYTES;
}

static void *reserve(void *place, size_t bytes)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (place ? MAP_FIXED : 0);
    return mmap(place, bytes, PROT_NONE, flags, -1, 0);
}

static void open_arena(void)
{
    for (size_t bytes = ARENA_BYTES; !emu_arena_size; bytes /= 2) {
        void *arena = reserve(NULL, bytes);
        if (arena != MAP_FAILED) {
            emu_arena_start = (uintptr_t)arena;
            emu_arena_size = bytes;
        } else if (bytes < 64 * GAP_BYTES) {
            emu_must_have(NULL);
        }
    }
}

/* Goes around the arena, so that a freed address stays unused for as long as can be. */
static uintptr_t find_room(size_t bytes)
{
    static size_t next;
    for (size_t tried = 0; tried < emu_arena_size; tried += GAP_BYTES) {
        next += GAP_BYTES;
        if (next + bytes + GAP_BYTES > emu_arena_size)
            next = GAP_BYTES;
        uintptr_t place = emu_arena_start + next;
        if (bytes + 2 * GAP_BYTES <= emu_arena_size &&
            !emu_region_near(place + bytes / 2, bytes / 2 + GAP_BYTES / 2)) {
            next += bytes;
            return place;
        }
    }
    return 0;
}

Region *emu_region_allocate(size_t size, size_t guard, Space space)
{
    open_arena();
    if (size > DEVICE_BYTES - emu_allocated_bytes)
        return NULL;
    size_t bytes = mapped_bytes(size, guard);
    uintptr_t place = find_room(bytes);
    if (!place || mprotect((void *)place, bytes, PROT_READ | PROT_WRITE) != 0)
        return NULL;
    if (!sl_options.shapes_only)
        memset((void *)place, SL_POISON, size + 2 * guard);
    emu_allocated_bytes += size;
    return emu_region_add(
        (Region){.start = place + guard, .size = size, .guard = guard, .space = space});
}

void emu_region_free(Region *region)
{
    static unsigned frees;
    emu_races_forget(region);
    emu_traces_forget(region);
    if (region->space != SPACE_REGISTERED) {
        reserve((void *)(region->start - region->guard), mapped_bytes(region->size, region->guard));
        emu_allocated_bytes -= region->size;
        freed[frees++ % REMEMBERED_FREES] = *region;
    }
    size_t place = count_starting_by(region->start);
    memmove(regions + place - 1, regions + place, (region_count-- - place) * sizeof(Region *));
    memset(cache, 0, sizeof cache);
    emu_windows_close();
    free(region);
}

void *emu_callers_array_new(size_t bytes, size_t guard, Space space)
{
    Region *region = emu_must_have(emu_region_allocate(bytes - 2 * guard, guard, space));
    region->is_callers = true;
    return (void *)(region->start - guard);
}

void emu_callers_array_free(void *memory, size_t guard)
{
    Region *region = memory ? emu_region_near((uintptr_t)memory + guard, 0) : NULL;
    if (region)
        emu_region_free(region);
}

bool emu_was_freed(uintptr_t address)
{
    for (int i = 0; i < REMEMBERED_FREES; i++)
        if (address - freed[i].start < freed[i].size)
            return true;
    return false;
}
