/*
 * Code for the device reaches a declared variable by its name. So both of its copies have the same
 * address here, and they change places at the start and the end of each region.
 */
#include "declared.h"

#include "descriptor.h"
#include "host_memory.h"

#include <stdlib.h>
#include <string.h>

bool off_knows_declared;

static Mapping **declared;
static size_t count;

static void add(Range variable, bool is_linked)
{
    if (is_linked)
        off_undeclared_note_link(variable);
    if (is_linked || !variable.size || off_mapping_at(variable))
        return;
    Mapping *mapping = off_mapping_declare(variable);
    if (!mapping->block->other_copy)
        return;
    declared = off_must_have(reallocarray(declared, count + 1, sizeof(Mapping *)));
    declared[count++] = mapping;
}

void off_declared_start(void)
{
    static bool has_started;
    if (!has_started)
        off_knows_declared = off_read_declared(add);
    has_started = true;
}

static void exchange_copies(void)
{
    char spare[4096];
    for (size_t i = 0; i < count; i++) {
        const Block *block = declared[i]->block;
        for (size_t at = 0; at < block->range.size; at += sizeof spare) {
            size_t size =
                block->range.size - at < sizeof spare ? block->range.size - at : sizeof spare;
            char *here = (char *)block->range.start + at, *there = block->other_copy + at;
            if (memcmp(here, there, size) == 0)
                continue;
            memcpy(spare, here, size);
            memcpy(here, there, size);
            memcpy(there, spare, size);
        }
    }
}

/* The allocation that the host's copy describes, if it is an allocated Fortran array. */
static const Allocation *described_by(const Mapping *variable)
{
    const Descriptor *array = (const Descriptor *)off_host_bytes(variable, variable->host.start);
    if (variable->host.size <= sizeof *array ||
        variable->host.size != sizeof *array + (size_t)array->rank * sizeof *array->dimensions)
        return NULL;
    const Allocation *allocation = off_heap_at((uintptr_t)array->data);
    return allocation && allocation->range.start == (uintptr_t)array->data &&
                   allocation->range.size == descriptor_bytes(array)
               ? allocation
               : NULL;
}

static void attach_array(Mapping *descriptor)
{
    off_send_descriptor(descriptor->host);
    off_attach(descriptor->host.start, 0, false);
    descriptor->block->awaits_allocation = false;
}

static Mapping *allocate(Mapping *descriptor)
{
    const Allocation *allocation = described_by(descriptor);
    if (!allocation || off_mapping_at(allocation->range))
        return NULL;
    off_note_gcc_fault("its `allocate` does not put a declared array on the device. Add `enter "
                       "data create` after it");
    Mapping *mapping = off_mapping_new(allocation->range);
    mapping->site = mapping->block->site = allocation->site;
    mapping->is_permanent = true;
    attach_array(descriptor);
    return mapping;
}

Mapping *off_declared_allocate(uintptr_t host)
{
    for (size_t i = 0; i < count; i++) {
        const Allocation *allocation = described_by(declared[i]);
        if (allocation && range_holds(allocation->range, host, 1))
            return allocate(declared[i]);
    }
    return NULL;
}

void off_declared_allocate_for(Block *descriptor)
{
    descriptor->awaits_allocation = false;
    allocate(descriptor->mapping);
}

/* In OpenACC, mapping an array attaches the declared pointer to it. GCC leaves that out. */
static void attach_pointer(Mapping *variable)
{
    const Allocation *array = described_by(variable);
    if (array && off_mapping_at(array->range))
        attach_array(variable);
    else
        variable->block->awaits_allocation = array != NULL;
    if (variable->host.size == sizeof(void *) &&
        (variable->attached || !*(void **)variable->block->other_copy))
        off_attach(variable->host.start, 0, false);
}

void off_declared_begin_region(bool is_openacc)
{
    for (size_t i = 0; is_openacc && i < count; i++)
        attach_pointer(declared[i]);
    exchange_copies();
}

void off_declared_end_region(void)
{
    exchange_copies();
}
