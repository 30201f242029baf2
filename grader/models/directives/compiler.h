/* Finds a compiler that offloads OpenACC or OpenMP to this machine's GPU. */
#pragma once

#include "models/directives/directives.h"

/* The compiler and its flags, with which a probe ran on `gpu`; or, where that is NULL, was built
 * for a recent one. Its family has compilers for the languages that `files_in` counts. An
 * ERROR_UNAVAILABLE says why the code must run on the emulator, and the cure.
 */
Words *directives_compiler(const Directives *directives, const guint *files_in, const Gpu *gpu,
                           GError **error);
