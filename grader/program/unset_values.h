/*
 * Finds a value that a program uses before it has set it. There is no right answer to compare with,
 * but the memory check fills new memory and local variables with garbage. Where garbage is printed,
 * or the program fails, and that is gone once they are filled with zeros instead, it came from
 * there.
 */
#pragma once

#include "program/rerun.h"

/* `run` was made by `checked`, which has the memory check's recipe. NULL where none is found. */
CheckerReport *find_unset_value(const Rerun *checked, const ProgramRun *run);
