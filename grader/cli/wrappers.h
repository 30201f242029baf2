/* speedlab as a compiler wrapper, and as the start of a program that a wrapper has linked. */
#pragma once

#include "base/error.h"

/* Whether `argv` asks for either. If so, it is done, and `status` is the exit status. */
gboolean wrappers_take_call(char **argv, int *status, GError **error);
