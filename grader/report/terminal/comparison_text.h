#pragma once

#include "report/style.h"

/* The result of `speedlab compare`. `repeat` is the command that leaves out its timing lines, or
 * NULL. */
char *comparison_text(const json_t *comparison, const char *repeat, Style style);
