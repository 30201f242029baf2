/*
 * A reason why right code is slower than the solution.
 *
 * The clock says whether code is slow, and counts say why. A model counts what the submission and
 * the solution do, and adds a Cost for each count that is clearly worse. Each cost carries an
 * estimate of the time that it adds, so that the largest can be named.
 */
#pragma once

#include "causes/cause.h"
#include "languages/sources.h"

typedef struct {
    Cause cause;
    Location location;
    double factor;     /* by the counts, the call takes this many times as long because of it */
    gboolean is_proof; /* no machine could reach the threshold with it, so no clock is needed */
    char *evidence;    /* one sentence, with the counts beside the solution's */
    char *cure;        /* one or two sentences; NULL for the cause's usual advice */
} Cost;

typedef GPtrArray Costs;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Costs, g_ptr_array_unref)

Costs *costs_new(void);

/* The format makes the evidence. Returns the new cost, for the caller to add to. */
Cost *costs_add(Costs *costs, Cause cause, Location location, double factor, const char *format,
                ...) G_GNUC_PRINTF(5, 6);

void cost_advise(Cost *cost, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Puts the largest factor first. */
void costs_rank(Costs *costs);
