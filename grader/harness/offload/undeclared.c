/*
 * Only a GCC that is configured for offloading lists the declared variables. With another, any
 * static variable may be one, and so has only the host's copy. The same holds for `link` variables.
 * Remembers which of those the host has changed and not sent, as a GPU would read the old value.
 */
#include "declared.h"
#include "host_memory.h"

#include <string.h>

#define MOST_CHANGES 32

typedef struct {
    Range range;
    uintptr_t site;
    char before[sizeof(double)]; /* its first bytes */
} Change;

static Change changes[MOST_CHANGES];
static int count;
static Range links[MOST_CHANGES];
static int link_count;

void off_undeclared_note_link(Range variable)
{
    if (link_count == MOST_CHANGES)
        sl_abort(SL_FAULT_UNSUPPORTED, "room for so many variables in link clauses");
    links[link_count++] = variable;
}

bool off_may_be_declared(uintptr_t host)
{
    for (int i = 0; i < link_count; i++)
        if (range_holds(links[i], host, 1))
            return true;
    return !off_knows_declared && (off_file_flags & FILE_DECLARES_DATA) && off_is_static_data(host);
}

static size_t kept_bytes(Range range)
{
    return range.size < sizeof changes->before ? range.size : sizeof changes->before;
}

void off_undeclared_give_up_on(uintptr_t host)
{
    const Allocation *array = off_heap_at(host);
    if (!off_knows_declared && sl_is_program && (off_file_flags & FILE_IS_FORTRAN) &&
        (off_is_static_data(host) || (array && off_static_data_holds(array->range.start))))
        sl_abort(SL_FAULT_UNSUPPORTED,
                 "the list of declared variables, which this build of GCC does not make. A "
                 "module's variable is not on the device, unless it is declared");
}

void off_undeclared_note_store(Range range, uintptr_t site)
{
    for (int i = 0; i < count; i++)
        if (range_holds(changes[i].range, range.start, range.size))
            return;
    if (count == MOST_CHANGES)
        return;
    changes[count] = (Change){range, .site = site};
    memcpy(changes[count++].before, (void *)range.start, kept_bytes(range));
}

void off_undeclared_note_sent(Range range)
{
    for (int i = count; i-- > 0;)
        if (ranges_overlap(changes[i].range, range))
            changes[i] = changes[--count];
}

void off_undeclared_check(const Access *access)
{
    if (access->kind == STORE)
        off_undeclared_note_sent(access->range);
    for (int i = 0; i < count; i++) {
        const Change *change = &changes[i];
        if (!ranges_overlap(change->range, access->range) ||
            memcmp(change->before, (void *)change->range.start, kept_bytes(change->range)) == 0)
            continue;
        sl_advise(ADVICE_ON_DECLARED);
        sl_refuse(CAUSE_NOT_MAPPED, access->site, change->site,
                  "at @1, the device reads its own copy of a static variable. The host set that "
                  "variable at @2, but never sent the new value.");
    }
}
