#pragma once

#include "compile/toolchain.h"

/* The `watch_timeline` hook of the models with OpenMP threads. */
gboolean openmp_watch_timeline(Toolchain *toolchain, GError **error);
