/* Tells an exercise from a program and from a command, for the tools that take all three. */
#pragma once

#include "cli/program_options.h"
#include "tools/programs/subject.h"

#define SUBJECT_ARGUMENTS "[EXERCISE | PROGRAM... [-- ARGUMENT...] | -- COMMAND...]"

/* Leaves `subject` NULL where an exercise is meant. `for_exercises` is an option that was given and
 * suits only an exercise, or NULL. */
gboolean subject_options_open(const Invocation *invocation, const ProgramOptions *options,
                              const char *for_exercises, Subject **subject, GError **error);
