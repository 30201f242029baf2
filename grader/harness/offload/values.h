/*
 * Stale and unset values. Each is only a doubt, as a right program may read one and never use it.
 *
 * In an exercise, the first doubt explains a wrong answer. A whole program has no expected answer,
 * so it is run again with its doubts repaired: it gets the value that the other side has. A doubt
 * is a fault if that changes the program's results. See program/doubts.h.
 */
#pragma once

#include "device.h"

/* doubts.c */
typedef struct {
    bool is_told; /* the caller should now put it into words, with sl_doubt() */
    bool is_repaired;
} Doubt;

Doubt off_doubt_at(uintptr_t site);

/* values.c */
void off_values_on_device(Block *block, const Access *access);
void off_values_on_host(Mapping *mapping, const Access *access);
void off_values_before_copy_back(Block *block, uintptr_t device, Range host);

/* Both sides now agree on these bytes of the host's. */
void off_values_agree(Mapping *mapping, Range host);

/* What the host would hold with the changes that only the device has. The caller frees it. */
char *off_values_with_changes(Mapping *mapping);
