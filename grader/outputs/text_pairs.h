/* Compares two texts line by line, and token by token. */
#pragma once

#include "outputs/numbers.h"
#include "outputs/tokens.h"

/* Fills in a new `agreement` and new `numbers` from two arrays of Line. */
void text_pairs_compare(GArray *const lines[SIDES], Numbers *numbers, Agreement *agreement);
