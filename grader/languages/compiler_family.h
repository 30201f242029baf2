/* The compilers of one family take the same flags, and their objects link with the same run-time
 * libraries: gcc-12 goes with gfortran-12, and mpicc.mpich with mpicxx.mpich. */
#pragma once

#include "languages/language.h"

/* The compiler for `language` in the family of the one at `path`. Fails with ERROR_UNAVAILABLE. */
char *compiler_beside(const char *path, const Language *language, GError **error);
