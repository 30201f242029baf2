#include "host_memory.h"

#include <malloc.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>

extern char __executable_start[], __data_start[], _end[];

uint32_t off_watchers[WATCHED_PAGES];

static void *allocations;

static Allocation *overlapping(Range range)
{
    Allocation **found = tfind(&range, &allocations, off_compare_ranges);
    return found ? *found : NULL;
}

static void forget(Allocation *allocation)
{
    tdelete(allocation, &allocations, off_compare_ranges);
    free(allocation);
}

void off_heap_add(void *memory, size_t size, uintptr_t site)
{
    if (!sl_is_program || !memory || !size)
        return;
    Range range = {(uintptr_t)memory, size};
    /* A library may have freed what lay there. */
    for (Allocation *old; (old = overlapping(range));)
        forget(old);
    Allocation *allocation = off_must_have(malloc(sizeof *allocation));
    *allocation = (Allocation){range, site, malloc_usable_size(memory)};
    off_must_have(tsearch(allocation, &allocations, off_compare_ranges));
}

void off_heap_remove(void *memory, uintptr_t site)
{
    Allocation *allocation = memory ? overlapping((Range){(uintptr_t)memory, 1}) : NULL;
    if (allocation && allocation->range.start == (uintptr_t)memory) {
        off_host_free(allocation->range, site);
        forget(allocation);
    } else if (memory && !sl_checked) {
        /* A sanitizer says more about a bad pointer when it meets it in free(). */
        off_host_free((Range){(uintptr_t)memory, malloc_usable_size(memory)}, site);
    }
}

const Allocation *off_heap_at(uintptr_t address)
{
    const Allocation *allocation = overlapping((Range){address, 1});
    return allocation && (sl_checked ||
                          malloc_usable_size((void *)allocation->range.start) == allocation->usable)
               ? allocation
               : NULL;
}

Range off_host_stack(void)
{
    static __thread Range stack;
    pthread_attr_t attributes;
    if (!stack.size && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *lowest = NULL;
        pthread_attr_getstack(&attributes, &lowest, &stack.size);
        pthread_attr_destroy(&attributes);
        stack.start = (uintptr_t)lowest;
    }
    return stack;
}

bool off_is_static_data(uintptr_t address)
{
    return address >= (uintptr_t)__executable_start && address < (uintptr_t)_end;
}

bool off_is_static_variable(uintptr_t address)
{
    return address >= (uintptr_t)__data_start && address < (uintptr_t)_end &&
           address != (uintptr_t)&stdout && address != (uintptr_t)&stderr;
}

bool off_static_data_holds(uintptr_t pointer)
{
    for (const uintptr_t *word = (const uintptr_t *)__data_start; (const char *)(word + 1) <= _end;
         word++)
        if (*word == pointer)
            return true;
    return false;
}

void off_watch(Range range, int change)
{
    /* An access is looked up by its first byte, which may lie just before the range. */
    uintptr_t first = (range.start - 16) >> WATCHED_PAGE_BITS;
    uintptr_t last = (range.start + range.size) >> WATCHED_PAGE_BITS;
    for (uintptr_t page = first; page <= last && page - first < WATCHED_PAGES; page++)
        __atomic_add_fetch(&off_watchers[page % WATCHED_PAGES], (uint32_t)change, __ATOMIC_RELAXED);
}
