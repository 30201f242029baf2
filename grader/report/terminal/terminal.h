/* A result record as a learner reads it. Without `full`, it fits a screen of 80 by 24. */
#pragma once

#include "report/style.h"

typedef struct {
    const char *file;   /* the submission's name */
    const char *repeat; /* the command that repeats this check, or NULL */
    gboolean full;      /* whole reports and output */
} Presentation;

/* The emulator's counts of memory accesses, by line and beside the solution's. */
void terminal_counts(GString *out, Style style, const json_t *counts);
void terminal_count_totals(GString *out, Style style, const json_t *counts);

/* Quotes the line that the record names, if it names one. */
void terminal_source_line(GString *out, Style style, const json_t *record, const char *file);

char *terminal_report(const json_t *record, Style style, const Presentation *presentation);

/* "wrong", "slow (not-parallel)", "passed (7.60x)" */
void terminal_verdict(GString *out, Style style, const json_t *record);
