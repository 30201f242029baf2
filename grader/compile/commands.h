/*
 * A model writes its recipes for its own language, C or CUDA. The command for a file in another
 * language is derived from them: the compiler of the same family, with the flags that it takes. So
 * every recipe serves every language, and no model needs to know them.
 */
#pragma once

#include "compile/toolchain.h"

#define FORTRAN_BOUNDS_CHECK "-fcheck=bounds"

/* The compiler and its flags, with those of the task and then `own_flags`, which may be NULL. Fails
 * with ERROR_UNAVAILABLE. */
Words *compile_command(const Toolchain *toolchain, const Recipe *recipe, const Language *language,
                       const Words *own_flags, GError **error);

/* Flags or libraries of a task, as this toolchain takes them. */
Words *adapted_flags(const Toolchain *toolchain, const Words *flags);

/* The linker and its flags, for objects of the languages that `files_in` counts. What must follow
 * the objects is added to `libraries`. */
Words *link_command_for(const Toolchain *toolchain, const Recipe *recipe, const guint *files_in,
                        Words *libraries, GError **error);
