/* As much of Fortran's grammar as it takes to see where loops and constructs end. */
#pragma once

#include "models/directives/fortran_text.h"
#include "models/directives/pragma.h"

/* What one statement is. */
typedef struct {
    char *directive; /* after its sentinel; NULL unless it is one of the dialect's */
    GArray *tokens;  /* of that, after one for the sentinel */
    Pragma pragma;

    gboolean is_do, is_counted_do;
    gboolean is_in_pure_procedure;
    gboolean shares_its_end; /* a loop that ends at the same label as another */
    int end;                 /* the last statement of its loop or construct; or its own index */
} Outline;

/* One for each statement. */
GArray *fortran_outline(const FortranText *text, const char *sentinel);

gboolean fortran_is_loop_directive(const Pragma *pragma);

/* The index of a counted `do` statement; NULL for any other. */
char *fortran_index_of(const char *statement);

/* The variable that the statement assigns as a whole, or NULL. */
char *fortran_assigned(const char *statement);

/* The names that it declares or associates, among other words. */
Words *fortran_declared(const char *statement);

gboolean fortran_matches(const char *statement, const char *pattern);
