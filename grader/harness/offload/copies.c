/* Copies between the host and the device. */
#include "declared.h"
#include "host_memory.h"
#include "survey.h"
#include "values.h"

#include <stdlib.h>
#include <string.h>

/* Compilers pass data as small as this by value. */
#define SCALAR_BYTES 16

bool off_copies_pointers;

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

void off_check_allocation(Range host)
{
    const Allocation *allocation = off_heap_at(host.start);
    if (!allocation || range_holds(allocation->range, host.start, host.size))
        return;
    sl_advise("A section is [start:length] in C, and (first:last) in Fortran, counted in elements. "
              "A library routine counts in bytes.");
    sl_refuse(CAUSE_OUT_OF_BOUNDS, off_directive, allocation->site,
              "@1 names %zu bytes, but the host's array has only %zu from there on. It was "
              "allocated at @2.",
              host.size, allocation->range.start + allocation->range.size - host.start);
}

/* An attached pointer has one value on the host and another on the device, and keeps both. */
static void copy_around_pointers(const Block *block, Range device, char *to, const char *from)
{
    const Mapping *mapping = block->mapping;
    size_t done = 0;
    for (size_t at = 0; mapping && mapping->attached && !off_copies_pointers && at < device.size;
         at++) {
        if (!mapping->attached[device.start + at - mapping->device] || at < done)
            continue;
        memmove(to + done, from + done, at - done);
        done = at + sizeof(void *);
    }
    if (done < device.size)
        memmove(to + done, from + done, device.size - done);
}

static bool is_left_out(SlCallKind kind, size_t size)
{
    if (size)
        sl_survey_count(kind, off_directive, size);
    return !size || sl_survey_skips(size);
}

/* A library routine may copy between the device's copy of one array and another array. */
static void note_copy(Block *block, Range device, Range host, AccessKind kind)
{
    Mapping *mapping = block->mapping;
    if (!mapping)
        return;
    Range own = {mapping->host.start + (device.start - mapping->device), device.size};
    if (kind == STORE || own.start == host.start)
        off_values_agree(mapping, own);
    if (kind == STORE)
        mapping->changed_at = 0;
    mapping->was_sent |= kind == STORE;
}

void off_copy_to_device(uintptr_t device, Range host)
{
    if (is_left_out(SL_COPIES_IN, host.size))
        return;
    Range target = {device, host.size};
    Block *block = checked_block(target, STORE);
    off_check_allocation(host);
    off_host_check_copy(&(Access){host, off_directive, .kind = LOAD});
    off_races_check_copy(block, target, STORE);
    /* GCC maps a firstprivate structure in the same way, though its value is taken at once. */
    if (off_queue && host.size > SCALAR_BYTES &&
        !(sl_is_program && range_holds(off_host_stack(), host.start, 1)))
        off_host_mark(host, BEING_SENT, off_directive, NULL, NULL);
    if (off_has_own_copy(block) || device != host.start)
        copy_around_pointers(block, target, off_device_bytes(block, device), (char *)host.start);
    note_copy(block, target, host, STORE);
    off_undeclared_note_sent(host);
    sl_note_copy(host.size, 0);
}

static bool would_change(const Block *block, Range device, Range host)
{
    const char *bytes = off_device_bytes(block, device.start);
    if (!block->mapping || !block->mapping->attached)
        return memcmp(bytes, (void *)host.start, host.size) != 0;
    char *result = memcpy(off_must_have(malloc(host.size)), (void *)host.start, host.size);
    copy_around_pointers(block, device, result, bytes);
    bool changes = memcmp(result, (void *)host.start, host.size) != 0;
    free(result);
    return changes;
}

void off_copy_to_host(uintptr_t device, Range host)
{
    if (is_left_out(SL_COPIES_OUT, host.size))
        return;
    Range source = {device, host.size};
    Block *block = checked_block(source, LOAD);
    off_check_allocation(host);
    off_values_before_copy_back(block, device, host);
    const char *bytes = off_device_bytes(block, device);
    off_races_check_copy(block, source, LOAD);
    sl_note_copy(0, host.size);
    off_host_forget_losses(host);
    if (would_change(block, source, host)) {
        off_host_check_copy(&(Access){host, off_directive, .kind = STORE});
        if (off_queue)
            off_host_mark(host, ARRIVING, off_directive, NULL, NULL);
        copy_around_pointers(block, source, (char *)host.start, bytes);
    }
    note_copy(block, source, host, LOAD);
}

void off_copy_on_device(uintptr_t to, Range from)
{
    if (!from.size || sl_survey_skips(from.size))
        return;
    Range target = {to, from.size};
    Block *source = checked_block(from, LOAD), *destination = checked_block(target, STORE);
    off_races_check_copy(source, from, LOAD);
    off_races_check_copy(destination, target, STORE);
    memmove(off_device_bytes(destination, to), off_device_bytes(source, from.start), from.size);
}
