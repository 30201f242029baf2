/*
 * Shared memory. Only one block runs at a time, so each variable has one copy, which is filled with
 * garbage again after a block has used it.
 */
#include "emulator.h"

#include <string.h>
#include <wchar.h>

#define MOST_VARIABLES 1024

static Region *dynamic;
static Region *used[MOST_VARIABLES];
static int used_count;
static size_t static_bytes;

static Region *dynamic_region(void)
{
    if (!dynamic)
        dynamic = emu_must_have(emu_region_allocate(MOST_SHARED_BYTES, 0, SPACE_SHARED));
    return dynamic;
}

void emu_shared_poison(const Region *region)
{
    size_t words = region->size / sizeof(wchar_t), rest = region->size % sizeof(wchar_t);
    memset(wmemset((wchar_t *)region->start, (wchar_t)SHARED_POISON, words) + words, SL_POISON,
           rest);
}

void *emu_dynamic_shared(void)
{
    return (void *)dynamic_region()->start;
}

void emu_shared_begin_launch(size_t dynamic_bytes)
{
    Region *region = dynamic_region();
    if (region->size != dynamic_bytes)
        emu_races_forget(region);
    region->size = dynamic_bytes;
    emu_shared_poison(region);
}

void emu_shared_begin_block(void)
{
    while (used_count) {
        Region *region = used[--used_count];
        emu_shared_poison(region);
        region->used_by_block = false;
    }
    static_bytes = 0;
}

void emu_shared_use(Region *region)
{
    if (used_count == MOST_VARIABLES)
        sl_abort(SL_FAULT_UNSUPPORTED, "room for over %d __shared__ variables", used_count);
    region->used_by_block = true;
    used[used_count++] = region;
    if (region != dynamic)
        emu_check_static_shared(static_bytes += region->size);
}

Region *emu_shared_used(int place)
{
    return place < used_count ? used[place] : NULL;
}
