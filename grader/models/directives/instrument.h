/* Adds the calls of harness/offload/instrumentation.h to a preprocessed file that is known to
 * compile. Each line keeps its number. */
#pragma once

#include "models/directives/construct.h"

typedef struct {
    const Dialect *dialect;
    int numbered_from;   /* its loops are, so that they differ from those of other files */
    gboolean is_program; /* so its data is named, and its loops need no emu_sample() */
    gboolean is_cpp, is_fixed_form;
} Instrumenting;

char *instrument_c(const Instrumenting *how, const char *preprocessed);
char *instrument_fortran(const Instrumenting *how, const char *preprocessed);
