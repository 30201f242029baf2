/* Sorts the flags that a user or a Makefile gives to a compiler. */
#pragma once

#include "models/mixture.h"

typedef struct {
    Words *compile;  /* but for the -I flags */
    Words *includes; /* absolute folders */
    Words *link;
    Mixture enabled; /* by flags such as -fopenmp, which the toolchain sets in its own way */
} Flags;

Flags *flags_new(void);
void flags_free(Flags *flags);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flags, flags_free)

typedef enum {
    KEEP_ALL,
    /* Those that change what the code means. A Makefile's other flags may be for another compiler
     * or machine, and its optimisation would hide faults. */
    KEEP_MEANING,
} FlagChoice;

/* Adds `words`, whose paths start at `folder`. Those that are no flags go to `files`, and the value
 * of -o to `product`, both as absolute paths. */
void flags_add(Flags *flags, const char *const *words, const char *folder, FlagChoice choice,
               Words *files, char **product);
