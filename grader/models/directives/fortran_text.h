/* Preprocessed Fortran as a list of statements, with changes that leave each line its number. */
#pragma once

#include <glib.h>

typedef struct {
    char *text;                /* as languages/fortran.h gives it, without its label */
    int label;                 /* or 0 */
    int line;                  /* in the preprocessed text, from 1 */
    gboolean is_changed;       /* so it is written from `text` */
    GPtrArray *before, *after; /* of GString */
} Statement;

typedef struct {
    char **lines;
    gboolean is_fixed_form;
    Statement *statements;
    int count;
} FortranText;

FortranText *fortran_text_new(const char *preprocessed, gboolean is_fixed_form);
void fortran_text_free(FortranText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FortranText, fortran_text_free)

/* Each returns statements to insert, one to a line, which may be filled in later. */
GString *fortran_text_before(FortranText *text, int index);
GString *fortran_text_after(FortranText *text, int index);

char *fortran_text_apply(const FortranText *text);
