/* Local arrays that are as large as the input. They fit the stack in the listed cases, and overflow
 * it on the first real input. */
#pragma once

#include "judge/trial/trial.h"

/* `right` is the last call of the sweep. If it used much stack, a larger case is tried. Decides the
 * verdict where that one crashes. */
gboolean stack_overflows_later(Trial *trial, const Call *right);
