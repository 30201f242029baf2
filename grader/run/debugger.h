/*
 * Runs a debugger in the foreground, around a runner. Each time that the debugger starts the
 * runner, the runner is given the same case: see harness/runner/protocol.h. There are no limits.
 */
#pragma once

#include "harness/runner/protocol.h"
#include "run/process.h"

/* `command->folder` must be empty. `files` are the case's inputs and outputs. Returns when the
 * debugger ends. A whole program has neither `request` nor `files`, and runs in any folder. */
gboolean debugger_run(const Command *command, const SlRequest *request, const int files[2],
                      GError **error);
