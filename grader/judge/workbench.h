/* A submission that is built for a tool to work on, and not for a verdict. */
#pragma once

#include "judge/trial/trial.h"

/* Fails where the file does not build, or this machine cannot run it. */
Trial *workbench_open(const Context *context, const Task *task, const char *path, GError **error);

/* The same, once `adapt` has changed the toolchain. It may be NULL. */
Trial *workbench_open_with(const Context *context, const Task *task, const char *path,
                           gboolean (*adapt)(Toolchain *toolchain, GError **error), GError **error);

/* Reads "rows=256,cols=256" over `sizes`, whose other values stay. `text` may be NULL. */
gboolean workbench_sizes(const Problem *problem, const char *text, Sizes *sizes, GError **error);
