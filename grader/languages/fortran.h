/* Splits Fortran, in free or fixed form, into statements. Any bytes are accepted. */
#pragma once

#include "languages/sources.h"

#define FIXED_FORM_SUFFIXES ".f .F .for .FOR .ftn .FTN .fpp .FPP"

typedef struct {
    /* In lower case outside its strings, with its continuation lines and without comments. A
     * directive starts with "!$omp" or "!$acc", and a preprocessor's line with "#". A statement
     * behind the sentinel "!$" counts as an ordinary one. */
    char *text;
    int line; /* its first */
} FortranStatement;

/* Of FortranStatement. */
GArray *fortran_statements(const char *text, gboolean is_fixed_form);

gboolean fortran_is_fixed_form(const char *file);

/* Whether it has lines such as #ifdef, which a compiler ignores in a file named .f90. */
gboolean fortran_needs_preprocessor(const SourceFile *file);

/* Whether a statement holds `name`, in any case, as a whole word outside its strings. */
gboolean fortran_names(const GArray *statements, const char *name);

/* Whether it declares a dummy array as `x(1)` or `a(n, 1)`. Before `*` existed, that meant an array
 * of any size, and old programs still use it so. */
gboolean fortran_has_nominal_bounds(const SourceFile *file);
