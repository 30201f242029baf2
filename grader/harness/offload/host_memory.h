/* What is known of the host's memory, and what the device has left undone in it. */
#pragma once

#include "device.h"

/* host_memory.c. Only a whole program's allocations are recorded. */
typedef struct {
    Range range;
    uintptr_t site;
    size_t usable; /* as the C library counts it */
} Allocation;

void off_heap_add(void *memory, size_t size, uintptr_t site);
void off_heap_remove(void *memory, uintptr_t site);
const Allocation *off_heap_at(uintptr_t address);
Range off_host_stack(void);
bool off_is_static_data(uintptr_t address);
bool off_is_static_variable(uintptr_t address); /* one that may be changed */
bool off_static_data_holds(uintptr_t pointer);

/* The host's accesses are checked only in pages that something has asked for. */
#define WATCHED_PAGE_BITS 12
#define WATCHED_PAGES (1 << 18)
extern uint32_t off_watchers[WATCHED_PAGES];
void off_watch(Range range, int change);

static inline bool off_may_be_watched(Range range)
{
    return range.size > 16 ||
           __atomic_load_n(&off_watchers[(range.start >> WATCHED_PAGE_BITS) % WATCHED_PAGES],
                           __ATOMIC_RELAXED);
}

/* host.c */
typedef enum { BEING_SENT, ARRIVING, LEFT_ON_DEVICE, CHANGED_IN_A_COPY, MOVED_IN_A_COPY } HostState;

/* `lost` is what `range` would hold with the device's changes. It may be NULL, and is freed. */
void off_host_mark(Range range, HostState state, uintptr_t site, const char *name, char *lost);
void off_host_check(const Access *access);
void off_host_check_copy(const Access *access);
void off_host_forget_losses(Range range);
void off_host_leave_frame(uintptr_t top);
void off_host_free(Range range, uintptr_t site);
void off_host_return(void);
