/* The judge's end of a runner: see harness/runner/protocol.h. Whatever comes from it is untrusted.
 */
#pragma once

#include "harness/runner/protocol.h"
#include "run/process.h"
#include "run/scratch.h"

typedef struct Runner Runner;

/* Runs `command` in a new folder. Returns at once, so that several runners can start side by side.
 */
Runner *runner_start(Command command, int ranks, const Scratch *scratch, GError **error);
void runner_free(Runner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runner, runner_free)

/* Waits until it takes requests. This and runner_step() give ENDED_READY on success. */
Ending runner_wait_until_ready(Runner *runner);

/* Has one step done. `files` are the inputs and outputs, for SL_LOAD. The memory limit counts from
 * what the idle runner uses. */
Ending runner_step(Runner *runner, const SlRequest *request, const int files[2], Limits limits);

/* Lets it exit by itself, so that a checker can write its report; ENDED_EXIT on success. */
Ending runner_quit(Runner *runner);

/* A frozen runner takes no time from one that is being timed. */
void runner_freeze(Runner *runner);

/* Returns the CPU time that it used though it was frozen, as it can have a timer wake it. */
double runner_thaw(Runner *runner);

/* Has each rank of a runner that hangs note where it is. */
void runner_ask_where(Runner *runner);

void runner_read_status(const Runner *runner, int rank, SlStatus *status);

/* The start of a file in the runner's folder; NULL if it is empty. SL_OUTPUT_FILE holds what the
 * submission has printed since SL_LOAD. */
char *runner_file(const Runner *runner, const char *name);

const char *runner_folder(const Runner *runner);
const Process *runner_process(const Runner *runner);
