/* What one request costs, from the addresses of its lanes. */
#include "counts.h"

#include <string.h>

#define SECTOR_BYTES 32
#define CACHE_LINE_BYTES 128
#define BANKS 32
#define BANK_BYTES 4
#define CACHE_BITS 13 /* 256 KiB of sectors, as in a multiprocessor's L1 cache */

static uintptr_t cached[1 << CACHE_BITS];

void emu_cache_clear(void)
{
    memset(cached, 0, sizeof cached);
}

/* Returns whether it was there already. */
static bool cache(uintptr_t sector)
{
    uintptr_t *slot = &cached[sector * 0x9E3779B97F4A7C15U >> (64 - CACHE_BITS)];
    bool was_there = *slot == sector;
    *slot = sector;
    return was_there;
}

/* By insertion, as most warps' addresses are in order already. */
static void sort(uintptr_t *addresses, int count)
{
    for (int i = 1; i < count; i++) {
        uintptr_t address = addresses[i];
        int place = i;
        for (; place > 0 && addresses[place - 1] > address; place--)
            addresses[place] = addresses[place - 1];
        addresses[place] = address;
    }
}

void emu_tally_global(Tally *tally, uintptr_t *addresses, int count, size_t size, bool is_load)
{
    sort(addresses, count);
    size_t bytes = 0;
    for (int i = 0; i < count; i++) {
        uintptr_t address = addresses[i], previous = i ? addresses[i - 1] : 0;
        bytes += address != previous ? size : 0;
        tally->cache_lines += address / CACHE_LINE_BYTES != previous / CACHE_LINE_BYTES;
        if (address / SECTOR_BYTES != previous / SECTOR_BYTES) {
            tally->sectors++;
            tally->fetched += !is_load || !cache(address / SECTOR_BYTES);
        }
    }
    size_t ideal = (bytes + SECTOR_BYTES - 1) / SECTOR_BYTES;
    tally->ideal_sectors += (double)ideal;
}

/* The passes that the busiest bank needs, beyond those that so many words need at best. */
void emu_tally_shared(Tally *tally, uintptr_t *addresses, int count, size_t size)
{
    sort(addresses, count);
    unsigned in_bank[BANKS] = {0}, words = 0, passes = 0;
    uintptr_t counted = 0;
    for (int i = 0; i < count; i++) {
        uintptr_t last = (addresses[i] + size - 1) / BANK_BYTES;
        for (uintptr_t word = addresses[i] / BANK_BYTES; word <= last; word++) {
            if (word <= counted)
                continue;
            counted = word;
            words++;
            if (++in_bank[word % BANKS] > passes)
                passes++;
        }
    }
    unsigned fewest = (words + BANKS - 1) / BANKS;
    tally->conflicts += passes - fewest;
}
