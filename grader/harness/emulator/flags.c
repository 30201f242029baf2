/*
 * Tells a volatile flag from volatile data. Threads may use a flag at the same time, but a thread
 * that stores to a place at which it has never looked takes part in no protocol. What each thread
 * has looked at is kept as a Bloom filter, whose mistakes can only hide a race.
 */
#include "program.h"

#define FILTER_BITS 509
#define FILTER_WORDS (FILTER_BITS / 64 + 1)

typedef struct {
    uint32_t block; /* the time at which the block began that this is about */
    uint64_t bits[FILTER_WORDS];
} Filter;

uint64_t emu_basic_blocks;

static Filter of_thread[MOST_THREADS], of_block, before_barrier;
static struct {
    uintptr_t address;
    uint64_t basic_blocks;
} last_loads[MOST_THREADS];

static unsigned bit_of(uintptr_t address)
{
    return (unsigned)(address / sizeof(uint32_t) % FILTER_BITS);
}

static void add(Filter *filter, unsigned bit)
{
    if (filter->block != emu_clock.block)
        *filter = (Filter){.block = emu_clock.block};
    filter->bits[bit / 64] |= (uint64_t)1 << bit % 64;
}

static bool holds(const Filter *filter, unsigned bit)
{
    return filter->block == emu_clock.block && filter->bits[bit / 64] >> bit % 64 & 1;
}

void emu_flags_note(const Access *access)
{
    if (access->kind == STORE)
        return;
    add(&of_thread[emu_thread->id], bit_of(access->address));
    add(&of_block, bit_of(access->address));
    if (access->kind == LOAD) {
        last_loads[emu_thread->id].address = access->address;
        last_loads[emu_thread->id].basic_blocks = emu_basic_blocks;
    }
}

void emu_flags_note_barrier(void)
{
    before_barrier = of_block;
}

bool emu_has_looked_at(uintptr_t address)
{
    return holds(&of_thread[emu_thread->id], bit_of(address)) ||
           holds(&before_barrier, bit_of(address));
}

bool emu_is_straight_update(const Access *store)
{
    return last_loads[emu_thread->id].address == store->address &&
           last_loads[emu_thread->id].basic_blocks == emu_basic_blocks;
}
