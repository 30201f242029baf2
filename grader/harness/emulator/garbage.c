/*
 * Decides whether unset memory does harm in a whole program. A kernel may copy padding that nobody
 * has set, and a copy may fetch it. So the fault is only that host code reads the garbage, or a
 * value that was computed from it. Such values are known by the poison that they started as.
 */
#include "program.h"

#include <string.h>
#include <wchar.h>

#define WORD_BYTES sizeof(uint32_t)
#define POISON_WORD (SL_POISON * 0x01010101U)
#define WATCHES 16

/* After so many harmless loads, a watch ends, so that host code gets its speed back. */
#define LOADS_OF_A_WATCH (1 << 20)

/* Memory that the host can reach, where `word` is garbage. */
typedef struct {
    Window range;
    uint32_t word;
    uintptr_t site; /* of the copy or the allocation */
    bool is_copy;
    long loads_left;
} Watch;

bool emu_data_holds_poison;

static bool data_holds_poison_word; /* as random numbers may */
static Watch watches[WATCHES];
static bool has_read_global, has_searched_regions;
static size_t element_bytes = WORD_BYTES;

static bool kernel_read_garbage(void)
{
    return *sl_status->finding.text && sl_status->finding.cause == CAUSE_NOT_INITIALISED;
}

/* `word` is the most significant one of a value. Arithmetic changes its size only a little. */
static bool is_derived(uint32_t word)
{
    uint32_t exponent = word >> 24 & 0x7F, poisons = SL_POISON & 0x7F;
    if (has_read_global)
        return exponent + 2 >= poisons && exponent <= poisons + 3;
    return (word & 0x7FF70000) == (SHARED_POISON & 0x7FF70000) || word >> 16 == UNSET_LOCAL * 0x101;
}

static uint32_t top_word(uintptr_t address, size_t size)
{
    uint32_t word;
    memcpy(&word, (const char *)address + size - WORD_BYTES, WORD_BYTES);
    return word;
}

static void watch(uintptr_t start, uintptr_t end, uint32_t word, uintptr_t site, bool is_copy)
{
    static unsigned made;
    watches[made++ % WATCHES] = (Watch){{start, end}, word, site, is_copy, LOADS_OF_A_WATCH};
    emu_windows_close();
}

static uintptr_t find_poison(const void *start, size_t size)
{
    return (uintptr_t)start % WORD_BYTES
               ? 0
               : (uintptr_t)wmemchr(start, (wchar_t)POISON_WORD, size / WORD_BYTES);
}

static void watch_derived(uintptr_t start, size_t size)
{
    for (uintptr_t at = start; at + element_bytes <= start + size; at += element_bytes) {
        uint32_t word = top_word(at, element_bytes);
        if (word != POISON_WORD && is_derived(word)) {
            watch(at, start + size, word, 0, false);
            return;
        }
    }
}

/* Padding is never at the start, in the middle and at the end. */
static bool is_all_derived(uintptr_t start, size_t size)
{
    size_t count = size / element_bytes, places[] = {0, count / 2, count - 1};
    for (int i = 0; i < 3 && count; i++)
        if (!is_derived(top_word(start + places[i] * element_bytes, element_bytes)))
            return false;
    return count > 0;
}

void emu_garbage_note_read(const Region *region, const Access *access)
{
    has_read_global = region->space != SPACE_SHARED;
    element_bytes = access->size == 2 * WORD_BYTES ? access->size : WORD_BYTES;
}

/* The host's unset memory holds the poison too. That fills an array, or the end of one. */
void emu_garbage_note_upload(const void *from, size_t size)
{
    const uint32_t *word = emu_is_whole_program ? (const uint32_t *)find_poison(from, size) : NULL;
    const uint32_t *end = (const uint32_t *)from + size / WORD_BYTES;
    while (word && end > word && end[-1] == POISON_WORD)
        end--;
    for (; word && word < end && !emu_data_holds_poison; word++) {
        data_holds_poison_word = true;
        emu_data_holds_poison = word[0] == POISON_WORD && word[1] == POISON_WORD;
    }
}

void emu_garbage_note_fill(int byte)
{
    if ((uint8_t)byte == SL_POISON)
        emu_data_holds_poison = data_holds_poison_word = true;
}

void emu_garbage_note_download(const void *to, size_t size, uintptr_t site)
{
    if (!emu_is_whole_program)
        return;
    uintptr_t start = (uintptr_t)to, first = find_poison(to, size);
    if (first)
        watch(first & -(2 * WORD_BYTES), start + size, POISON_WORD, site, true);
    if (!kernel_read_garbage() || emu_data_holds_poison)
        return;
    if (is_all_derived(start, size))
        emu_program_confirm_doubt();
    watch_derived(start, size);
}

void emu_garbage_note_allocation(const Region *region, uintptr_t site)
{
    if (emu_is_whole_program && region->space != SPACE_GLOBAL)
        watch(region->start, region->start + region->size, POISON_WORD, site, false);
}

void emu_garbage_note_launch_end(void)
{
    if (!emu_is_whole_program || has_searched_regions || !kernel_read_garbage())
        return;
    has_searched_regions = true;
    const Region *region;
    for (size_t i = 0; (region = emu_region_numbered(i)); i++)
        if (region->space == SPACE_MANAGED || region->space == SPACE_PINNED)
            watch_derived(region->start, region->size);
}

static void refuse(const Watch *found, const Access *load)
{
    emu_program_refuse_failed_launch();
    if (kernel_read_garbage()) {
        SlFinding doubt = sl_status->finding;
        sl_advise("%s", doubt.advice);
        sl_note_step(doubt.step);
        sl_refuse(doubt.cause, doubt.sites[0], load->site, "%s Host code reads the result at @2.",
                  doubt.text);
    }
    sl_advise("Check that the kernel writes every element that the host uses: the grid must be "
              "rounded up, as in (n + threads - 1) / threads, and the edges need values too. Or "
              "clear the array first with cudaMemset, whose size counts bytes.");
    sl_refuse(CAUSE_NOT_WRITTEN, load->site, found->site,
              found->is_copy ? "at @1, host code reads a value that the copy at @2 fetched from "
                               "the GPU, where nothing had set it."
                             : "at @1, host code reads a value that nothing has set since its "
                               "array was allocated at @2.");
}

/* A wider load copies a structure, of which a part may well be unused. */
static bool holds(const Watch *watched, const Access *load)
{
    if (!load->must_align || (load->size != WORD_BYTES && load->size != 2 * WORD_BYTES) ||
        load->size > watched->range.end - load->address ||
        top_word(load->address, load->size) != watched->word)
        return false;
    return watched->word != POISON_WORD ||
           (!data_holds_poison_word && top_word(load->address, WORD_BYTES) == POISON_WORD);
}

void emu_garbage_check(const Access *load, Window *window)
{
    for (Watch *each = watches; emu_is_whole_program && each < watches + WATCHES; each++) {
        Window range = each->range;
        if (each->loads_left <= 0)
            continue;
        if (range.end <= load->address) {
            window->start = range.end > window->start ? range.end : window->start;
        } else if (range.start > load->address) {
            window->end = range.start < window->end ? range.start : window->end;
        } else {
            if (holds(each, load))
                refuse(each, load);
            each->loads_left--;
            *window = (Window){load->address, load->address};
        }
    }
}
