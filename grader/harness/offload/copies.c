/* Copies between the host and the device. */
#include "survey.h"

#include <string.h>

/* Compilers pass data as small as this by value. */
#define SCALAR_BYTES 16

static Block *checked_block(Range range, AccessKind kind)
{
    Block *block = off_block_near(range.start);
    if (!block)
        sl_refuse(CAUSE_HOST_POINTER, off_directive, 0,
                  "@1 %s the host's memory, where it needs an address on the device.",
                  kind == LOAD ? "copies from" : "copies to");
    if (!range_holds(block->range, range.start, range.size))
        off_stop_outside(block, &(Access){range, off_directive, .kind = kind});
    return block;
}

/* An attached pointer has one value on the host and another on the device, and keeps both. */
static void copy_around_pointers(const Block *block, Range host, char *to, const char *from)
{
    const Mapping *mapping = block->mapping;
    size_t count = mapping ? mapping->attached_count : 0;
    uintptr_t kept[count + 1];
    for (int restores = 0; restores < 2; restores++) {
        for (size_t i = 0; i < count; i++) {
            uintptr_t pointer = mapping->host.start + mapping->attached[i];
            if (!range_holds(host, pointer, sizeof *kept))
                continue;
            void *place = to + (pointer - host.start);
            memcpy(restores ? place : &kept[i], restores ? &kept[i] : place, sizeof *kept);
        }
        if (!restores)
            memmove(to, from, host.size);
    }
}

static bool is_left_out(SlCallKind kind, size_t size)
{
    if (size)
        sl_survey_count(kind, off_directive, size);
    return !size || sl_survey_skips(size);
}

void off_copy_to_device(uintptr_t device, Range host)
{
    if (is_left_out(SL_COPIES_IN, host.size))
        return;
    Block *block = checked_block((Range){device, host.size}, STORE);
    off_host_check_copy(&(Access){host, off_directive, .kind = LOAD});
    off_races_check_copy(block, (Range){device, host.size}, STORE);
    if (off_queue && host.size > SCALAR_BYTES)
        off_host_mark(host, BEING_SENT, off_directive, NULL);
    if (device != host.start)
        copy_around_pointers(block, host, (char *)device, (const char *)host.start);
    off_declared_note_sent(host);
    sl_note_copy(host.size, 0);
}

static void doubt_overwriting(Block *block, uintptr_t device, Range host)
{
    const uint32_t unset = SL_POISON * 0x01010101U;
    size_t lost = 0, stale = 0;
    for (size_t at = 0; at + sizeof unset <= host.size; at += sizeof unset) {
        if (memcmp((char *)device + at, (char *)host.start + at, sizeof unset) == 0)
            continue;
        stale += *off_freshness(block, (Range){device + at, sizeof unset}) == NEWER_ON_HOST;
        lost += memcmp((char *)device + at, &unset, sizeof unset) == 0;
    }
    if (stale) {
        sl_advise("Set those values on the device, or send them there with an update directive.");
        sl_doubt(CAUSE_NOT_MAPPED, off_directive,
                 "the copy back for @1 overwrites %zu bytes that the host changed while they were "
                 "mapped. The device never saw that change.",
                 stale * sizeof unset);
    } else if (lost) {
        sl_advise("Map it in both directions, with `copy` or `tofrom`, or write all of it on the "
                  "device.");
        sl_doubt(CAUSE_NOT_INITIALISED, off_directive,
                 "the copy back for @1 overwrites %zu bytes of the host's data with garbage: "
                 "nothing had set them on the device.",
                 lost * sizeof unset);
    }
}

void off_copy_to_host(uintptr_t device, Range host)
{
    if (is_left_out(SL_COPIES_OUT, host.size))
        return;
    Block *block = checked_block((Range){device, host.size}, LOAD);
    bool changes = memcmp((void *)device, (void *)host.start, host.size) != 0;
    if (changes)
        doubt_overwriting(block, device, host);
    off_races_check_copy(block, (Range){device, host.size}, LOAD);
    sl_note_copy(0, host.size);
    if (!changes)
        return;
    off_host_check_copy(&(Access){host, off_directive, .kind = STORE});
    if (off_queue)
        off_host_mark(host, ARRIVING, off_directive, NULL);
    copy_around_pointers(block, host, (char *)host.start, (const char *)device);
}

void off_copy_on_device(uintptr_t to, Range from)
{
    if (!from.size || sl_survey_skips(from.size))
        return;
    Range target = {to, from.size};
    off_races_check_copy(checked_block(from, LOAD), from, LOAD);
    off_races_check_copy(checked_block(target, STORE), target, STORE);
    memmove((void *)to, (void *)from.start, from.size);
}
