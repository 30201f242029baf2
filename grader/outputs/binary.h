/* Compares binary data: as doubles or floats where it clearly holds them, or else as bytes. */
#pragma once

#include "outputs/numbers.h"

/* Fills in a new `agreement` and new `numbers`. */
void binary_compare(GBytes *expected, GBytes *actual, Numbers *numbers, Agreement *agreement);
