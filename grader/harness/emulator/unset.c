/*
 * Decides whether a thread of a whole program computes with unset memory. To copy such memory is
 * harmless, as with padding and unused ghost cells, and garbage.c follows the copies. So a read is
 * a fault if the thread updates that very value, or stores results and never the garbage itself.
 */
#include "program.h"

#include <string.h>

#define WORD_BYTES sizeof(uint32_t)
#define STEPS_OF_AN_UPDATE 4

typedef struct {
    Region region; /* a copy, as the thread may free it */
    Access access;
    uint64_t step;
    uint32_t block; /* the present one's time, if the thread has read garbage */
    bool has_stored_result;
} Read;

static Read reads[MOST_THREADS];

static uint32_t word_at(uintptr_t address)
{
    uint32_t word;
    memcpy(&word, (const void *)address, sizeof word);
    return word;
}

/* Real data may hold the poison by chance, but hardly twice in a row. */
static bool is_surely_unset(const Region *region, const Access *access)
{
    uintptr_t at = access->address, end = at + access->size;
    if (!access->must_align || (access->size != WORD_BYTES && access->size != 2 * WORD_BYTES) ||
        word_at(end - WORD_BYTES) != word_at(at) ||
        (emu_data_holds_poison && access->kind == LOAD && region->space != SPACE_SHARED))
        return false;
    return access->size > WORD_BYTES || at == region->start ||
           end + WORD_BYTES > region->start + region->size || word_at(end) == word_at(at) ||
           word_at(at - WORD_BYTES) == word_at(at);
}

static void refuse(const Read *read)
{
    emu_program_refuse_failed_launch();
    *sl_status->finding.text = '\0';
    emu_thread->step = read->step;
    emu_doubt_unset(&read->region, &read->access);
    emu_program_confirm_doubt();
}

void emu_unset_note_read(const Region *region, const Access *access)
{
    if (!is_surely_unset(region, access))
        return;
    Read *read = &reads[emu_thread->id];
    bool has_stored = read->block == emu_clock.block && read->has_stored_result;
    *read = (Read){*region, *access, emu_thread->step, emu_clock.block, has_stored};
    if (access->kind == ATOMIC_SUM || access->kind == ATOMIC_OTHER)
        refuse(read);
}

void emu_unset_note_store(const Region *region, const Access *store, uint64_t step)
{
    Read *read = &reads[emu_thread->id];
    if (read->block != emu_clock.block || step < read->step)
        return;
    if (store->address == read->access.address && step <= read->step + STEPS_OF_AN_UPDATE)
        refuse(read);
    if (store->kind == STORE && emu_holds_any_poison(store))
        read->block = 0;
    else if (region->space != SPACE_SHARED || read->region.space != SPACE_SHARED)
        read->has_stored_result = true;
}

void emu_unset_end_thread(void)
{
    const Read *read = &reads[emu_thread->id];
    if (read->block == emu_clock.block && read->has_stored_result)
        refuse(read);
}
