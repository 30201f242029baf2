#pragma once

#include "compile/toolchain.h"

/* The `watch_timeline` hook of the models with CUDA. */
gboolean cuda_watch_timeline(Toolchain *toolchain, GError **error);
