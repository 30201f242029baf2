/* The table of the host's data that is present on the device. */
#include "declared.h"
#include "host_memory.h"
#include "values.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static void *mappings;

Mapping *off_mapping_at(Range host)
{
    Mapping **found =
        tfind(&(Range){host.start, host.size ? host.size : 1}, &mappings, off_compare_ranges);
    /* An empty section may lie at the very end of an array. */
    if (!found && !host.size && host.start)
        found = tfind(&(Range){host.start - 1, 1}, &mappings, off_compare_ranges);
    return found ? *found : NULL;
}

static Mapping *add(Range host, Block *block, uintptr_t device)
{
    Mapping *mapping = off_must_have(malloc(sizeof *mapping));
    *mapping = (Mapping){host, device, block, .site = off_directive, .made_at = off_now};
    mapping->name = off_name_in_clauses(host.start);
    block->mapping = mapping;
    off_must_have(tsearch(mapping, &mappings, off_compare_ranges));
    off_watch(host, 1);
    return mapping;
}

static char *copy_of(Range host)
{
    return memcpy(off_must_have(malloc(host.size)), (void *)host.start, host.size);
}

/* A section that is only allocated may reach past the host's array. */
static bool can_be_read(Range host)
{
    const Allocation *allocation = off_heap_at(host.start);
    return allocation                       ? range_holds(allocation->range, host.start, host.size)
           : off_is_static_data(host.start) ? off_is_static_data(host.start + host.size - 1)
                                            : range_holds(off_host_stack(), host.start, host.size);
}

static Mapping *with_values_seen(Mapping *mapping)
{
    if (sl_is_program && off_has_hooks && off_has_own_copy(mapping->block) &&
        can_be_read(mapping->host))
        mapping->seen = copy_of(mapping->host);
    return mapping;
}

Mapping *off_mapping_new(Range host)
{
    /* Code for the device reaches a declared variable by its name, and not through the mapping. */
    Block *block =
        off_may_be_declared(host.start) ? off_block_in_place(host) : off_block_new(host.size);
    return with_values_seen(add(host, block, block->range.start));
}

Mapping *off_mapping_declare(Range variable)
{
    Block *block = off_block_in_place(variable);
    block->other_copy = off_is_static_variable(variable.start) ? copy_of(variable) : NULL;
    Mapping *mapping = add(variable, block, variable.start);
    mapping->site = block->site = mapping->made_at = 0;
    mapping->is_permanent = true;
    return with_values_seen(mapping);
}

void off_mapping_lend(Range host, void *device)
{
    Block *block = off_block_near((uintptr_t)device);
    if (!block || !range_holds(block->range, (uintptr_t)device, host.size) || off_mapping_at(host))
        sl_refuse(CAUSE_NOT_MAPPED, off_directive, 0,
                  "@1 maps data that is mapped already, or to memory that is not the device's.");
    Mapping *mapping = add(host, block, (uintptr_t)device);
    mapping->borrows_block = true;
    /* It has no single place on the host, as other arrays may borrow other parts. */
    block->mapping = NULL;
}

void off_mapping_remove(Mapping *mapping)
{
    Block *block = mapping->block;
    if (!mapping->borrows_block) {
        if (block->allocation && !mapping->freed_at && off_has_newer_data(block))
            off_host_mark(mapping->host, LEFT_ON_DEVICE, mapping->site, mapping->name,
                          sl_is_program ? off_values_with_changes(mapping) : NULL);
        off_block_free(block);
    }
    tdelete(mapping, &mappings, off_compare_ranges);
    off_watch(mapping->host, -1);
    free(mapping->seen);
    free(mapping->attached);
    free(mapping);
}

void *off_device_address(const void *host)
{
    const Mapping *mapping = off_mapping_at((Range){(uintptr_t)host, 0});
    return mapping ? (void *)(mapping->device + ((uintptr_t)host - mapping->host.start)) : NULL;
}

/* twalk() passes no data of the caller's. */
static struct {
    bool (*fits)(const Mapping *mapping, uintptr_t key);
    uintptr_t key;
    const Mapping *found;
} search;

static void try_mapping(const void *node, VISIT visit, int depth)
{
    (void)depth;
    const Mapping *mapping = *(Mapping *const *)node;
    if ((visit == postorder || visit == leaf) && !search.found && search.fits(mapping, search.key))
        search.found = mapping;
}

static const Mapping *first_mapping(bool (*fits)(const Mapping *, uintptr_t), uintptr_t key)
{
    search.fits = fits;
    search.key = key;
    search.found = NULL;
    twalk(mappings, try_mapping);
    return search.found;
}

static bool holds_pointer_to(const Mapping *mapping, uintptr_t host)
{
    /* A pointer by itself is one that the region got by value. */
    for (size_t at = 0; mapping->host.size > sizeof host && at + sizeof host <= mapping->host.size;
         at += sizeof host)
        if (memcmp(off_device_bytes(mapping->block, mapping->device + at), &host, sizeof host) == 0)
            return true;
    return false;
}

const Mapping *off_mapping_with_pointer_to(uintptr_t host)
{
    return first_mapping(holds_pointer_to, host);
}

static bool was_changed_since(const Mapping *mapping, uintptr_t time)
{
    return mapping->changed_at > time;
}

bool off_has_unsent_changes(uint32_t since)
{
    return first_mapping(was_changed_since, since) != NULL;
}

/* Data that the program keeps for later calls may stay. */
static bool is_leaked(const Mapping *mapping, uintptr_t unused)
{
    (void)unused;
    return mapping->freed_at || sl_is_callers_array((void *)mapping->host.start);
}

void off_check_mappings(void)
{
    const Mapping *mapping = first_mapping(is_leaked, 0);
    if (!mapping)
        return;
    sl_advise("Give each `enter data` its `exit data` before the function returns, or use a "
              "structured data region.");
    sl_refuse(CAUSE_LEAK, mapping->site, 0,
              "the %zu bytes that @1 maps are still on the device after the call has returned. A "
              "later call would find them present, and use the old values.",
              mapping->host.size);
}
