/* CUDA with no GPU and no toolkit: g++, and the emulator in harness/emulator/. */
#pragma once

#include "compile/toolchain.h"

#define EMULATOR_HEADERS "grader/harness/emulator/include"
#define ABSENT_HEADER "<emu/absent.h>"

/* `reason` says why the GPU is not used, as in "nvcc is not on PATH". `mpicc` is NULL without MPI.
 */
gboolean cuda_equip_emulator(Toolchain *toolchain, const char *mpicc, const char *reason,
                             GError **error);

/* Rewrites <<<>>> and `extern __shared__` as C++, replaces absent headers by an empty one, and
 * keeps every token on its line. What it cannot make sense of is left for the compiler to refuse.
 */
char *cuda_translate(const char *source, GError **error);

/* The same for a whole program, which has more headers. */
char *cuda_translate_program(const char *source, GError **error);

/* Keeps what the emulator's compilers need of flags and libraries that were given for nvcc. */
Words *cuda_emulator_flags(const Words *flags);
/* Whether `option` is one that the emulator ignores, and `next` is its value. That may be NULL. */
gboolean cuda_option_has_value(const char *option, const char *next);

/* Fails with ERROR_UNAVAILABLE where a build failed for want of something that real CUDA has. */
gboolean cuda_emulator_supports(const Sources *sources, const char *log, GError **error);

gboolean cuda_emulator_supports_program(const Sources *sources, const char *log, GError **error);

/* Where `text` starts with a <header> or "header" of the toolkit that the emulator lacks, what that
 * header provides, such as "Thrust"; or NULL. */
const char *cuda_absent_header(const char *text);
/* What a whole program includes in place of such a header; NULL where the emulator has that one. */
const char *cuda_program_header(const char *text);
