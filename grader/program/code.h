/* A source's code with no comments and no strings, in which patterns can be looked for. It only
 * chooses how a program is built. No verdict's cause comes from it. */
#pragma once

#include "languages/sources.h"

/* The macros that the flags of `sources`, `flags`, or any #define may set. */
GHashTable *code_macros(const Sources *sources, const Words *flags);

/* Leaves out the branches of #if that are certainly not compiled. With `only_certain`, it leaves
 * out all that may not be. In C, C++ and CUDA a space follows each token. Fortran is in lower case,
 * with one statement a line. */
char *code_of(const SourceFile *file, gboolean is_fortran, GHashTable *macros,
              gboolean only_certain);

/* The strings in a source that may be paths of files. */
void code_add_strings(Words *strings, const SourceFile *file);
