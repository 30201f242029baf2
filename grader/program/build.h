/* Builds a program by its toolchain's main recipe: optimised, and with no sanitizer. */
#pragma once

#include "judge/trial/trial.h"
#include "program/program.h"

/* Changes a toolchain before anything is built with it, as a model's `watch_timeline` does. */
typedef gboolean Adaptation(Toolchain *toolchain, GError **error);

/* The executable is `trial->build->program`. `program` must outlive the trial, and `adapt` may be
 * NULL. Fails with ERROR_USAGE where it does not compile, and with ERROR_UNAVAILABLE where this
 * machine cannot run it. */
Trial *program_build(const Context *context, const Program *program, Adaptation *adapt,
                     GError **error);

/* The same in two steps, on a new trial. The first finds the tools and builds the harness. The
 * second returns FALSE with `error`, or with the verdict `compile-error` in the trial's record. */
gboolean program_equip(Trial *trial, const Program *program, Adaptation *adapt, GError **error);
gboolean program_compile(Trial *trial, const Program *program, GError **error);

/* Needs no tools, and so can refuse a program at once. Returns FALSE with that verdict. */
gboolean program_take_sources(Trial *trial, const Program *program);
