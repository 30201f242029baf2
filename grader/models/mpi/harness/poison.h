/* What AddressSanitizer knows of memory. In any other build, nothing is known. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool sl_knows_bounds(void);

/* The first address in a range that belongs to no live object, or NULL. */
const char *sl_first_invalid(const void *start, size_t bytes);

/* Makes any use of valid memory a fault. A few bytes at its ends may be left out. */
void sl_poison(const void *start, size_t bytes);
void sl_unpoison(const void *start, size_t bytes);

/* Called before the sanitizer reports a bad access. It is defined by whoever poisons. */
void sl_poison_was_touched(const char *address, bool is_write, uintptr_t site);
