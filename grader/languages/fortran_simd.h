/*
 * The index of a Fortran loop is private in the parallel region around it, unless the loop has
 * `!$omp simd`. Then each thread writes the index's last value to one shared variable, which does
 * no harm and is how such loops are usually written. A race check would report it.
 */
#pragma once

#include "languages/sources.h"

/* The file's text, with an empty ordinary loop over the same index before each such loop. Line
 * markers keep the numbers of the other lines. */
char *fortran_with_private_simd_indices(const SourceFile *file);
