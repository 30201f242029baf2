/* Compiles the files of a submission, side by side. */
#pragma once

#include "compile/builder.h"

/* Writes `sources` into the build's folder, and lists the objects made of them in `objects`. A file
 * that does not compile is the build's result. `more` are flags for all but Fortran, or NULL. */
gboolean compile_sources(const Builder *builder, Build *build, const Recipe *recipe,
                         const Sources *sources, const Words *more, Words *objects, Cancel *cancel,
                         GError **error);
