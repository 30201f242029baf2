#pragma once

#include "compile/toolchain.h"

/* The `watch_timeline` hook. */
gboolean pthreads_watch_timeline(Toolchain *toolchain, GError **error);
