/* Our own standard input, kept so that every run of a program reads the same. */
#pragma once

#include "base/error.h"

#define NO_INPUT "/dev/null"

typedef struct Input Input;

/* Reads nothing yet, as a pipe may never end and the program may not need it. */
Input *input_open(int fd, GError **error);
void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

/* The path that the next run gets as RunPlan.input. Call it anew for each run. The first run must
 * have ended before the second call, and later ones get what it was offered. */
const char *input_for_next_run(Input *input);

/* Whether it is a terminal. */
gboolean input_is_typed(const Input *input);

/* Whether the latest run was the first, and got bytes from a pipe or a terminal. Its time may then
 * include a wait for them. */
gboolean input_was_awaited(const Input *input);
