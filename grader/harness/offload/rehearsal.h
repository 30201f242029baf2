/* Runs code on the device without its effects: every store is undone, and nothing is printed. */
#pragma once

#include "device.h"

extern __thread bool off_rehearses;
extern const char *off_made_up; /* a variable that has a far-fetched value meanwhile, or NULL */

/* Local variables below `frame` are gone by the end. */
void off_rehearsal_begin(uintptr_t frame);

/* Returns how many accesses it had. */
uint64_t off_rehearsal_end(void);

/* Puts these bytes back at the end. */
void off_rehearsal_keep(Range range);
void off_rehearsal_access(const Access *access, bool is_local);
void off_rehearsal_forget(Range freed);
