/* Pointers and Fortran descriptors inside mapped data, which must point into the device's memory.
 */
#include "declared.h"
#include "values.h"

#include <stdlib.h>
#include <string.h>

static Mapping *holder_of(Range host)
{
    Mapping *holder = off_mapping_at(host);
    return holder && range_holds(holder->host, host.start, host.size) && !holder->freed_at &&
                   off_has_own_copy(holder->block)
               ? holder
               : NULL;
}

/* The runtime does this in order with all queues, so it is no race. */
static void write_on_device(Mapping *holder, Range host, const void *bytes)
{
    Range device = {holder->device + (host.start - holder->host.start), host.size};
    memcpy(off_device_bytes(holder->block, device.start), bytes, host.size);
    if (holder->block->cells[0])
        off_set_freshness(holder->block, device, SAME_ON_BOTH);
    off_values_agree(holder, host);
}

void off_attach(uintptr_t pointer, size_t bias, bool is_counted)
{
    Range host = {pointer, sizeof(void *)};
    off_undeclared_note_sent(host);
    Mapping *holder = holder_of(host);
    char *target =
        holder ? off_device_address(*(char **)off_host_bytes(holder, pointer) + bias) : NULL;
    if (!target)
        return;
    target -= bias;
    write_on_device(holder, host, &target);
    if (!holder->attached)
        holder->attached = off_must_have(calloc(holder->host.size, 1));
    uint8_t *count = &holder->attached[pointer - holder->host.start];
    if (!*count || (is_counted && *count < UINT8_MAX))
        ++*count;
}

void off_detach(uintptr_t pointer, bool is_final)
{
    Range host = {pointer, sizeof(void *)};
    Mapping *holder = holder_of(host);
    uint8_t *count =
        holder && holder->attached ? &holder->attached[pointer - holder->host.start] : NULL;
    if (!count || !*count)
        return;
    *count = is_final ? 0 : *count - 1;
    if (!*count)
        write_on_device(holder, host, (void *)pointer);
}

void off_send_descriptor(Range host)
{
    Mapping *holder = holder_of(host);
    if (holder)
        write_on_device(holder, host, off_host_bytes(holder, host.start));
}
