/* Opens a built submission in its toolchain's debugger. */
#pragma once

#include "judge/trial/trial.h"

/* Builds it again, so that every variable and line can be seen. */
gboolean debugging_unoptimise(Trial *trial, GError **error);

/* Runs the case that `sizes` names; with NULL, the first that fails, or else the smallest. */
Call *debugging_choose(Trial *trial, const char *sizes, GError **error);

/* The step of an emulated thread that the call's finding is about, or 0. */
guint64 debugging_step(const Call *call);

/* The debugger and its settings, which make it stop at an emulator's `finding`. */
Words *debugging_command(const Trial *trial, const SlFinding *finding, GError **error);

/* Repeats the call, stopped at the entry function. Returns when the debugger ends. */
gboolean debugging_open(const Trial *trial, const Call *call, GError **error);
