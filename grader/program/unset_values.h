/*
 * Finds a value that a program uses before it has set it. There is no right answer to compare with,
 * but the memory check fills new memory and local variables with garbage. Where garbage is printed,
 * and is gone once they are filled with zeros instead, it came from there.
 */
#pragma once

#include "checkers/report.h"
#include "judge/trial/trial.h"

/* Runs the program as `build` and `recipe` say, and returns what it printed; NULL where it failed.
 */
typedef char *Rerun(const Recipe *recipe, Build *build, gpointer data);

typedef struct {
    const Trial *trial;
    const Recipe *recipe; /* of the memory check */
    Build *build;
    const char *output; /* of its run */
    Rerun *rerun;       /* NULL where a run takes too long */
    gpointer data;
    Cancel *cancel;
} MemoryRun;

/* NULL where none is found. */
CheckerReport *find_unset_value(const MemoryRun *run);
