/*
 * Adds the meter's probes (harness/meter/probe.h) to GCC's assembly for x86-64.
 *
 * The compiler's own instrumentation would keep it from vectorising loops and from holding sums in
 * registers. These probes are added afterwards, so they count the instructions that are timed.
 */
#pragma once

#include "harness/meter/probe.h"
#include "languages/sources.h"

typedef struct {
    SlProbeKind kind;
    Location location;

    /* Of a block. */
    int work;
    int arithmetic, numbers; /* its floating-point instructions, and how many numbers they take */
    int slow_work;           /* in divisions, roots and calls of the maths library */
    gboolean only_waits;     /* it is a loop that polls memory */
} Site;

/* The sites of one program, by their numbers. */
typedef struct {
    const Sources *sources;
    GArray *sites;
} Probes;

Probes *probes_new(const Sources *sources);
void probes_free(Probes *probes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probes, probes_free)

/* A recipe's `rewrite_assembly`. Adds the file's sites to `probes`. */
char *assembly_add_probes(const char *assembly, gpointer probes);
