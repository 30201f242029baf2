/* What a wrapper links: a script that starts speedlab, followed by a program's sources and by one
 * executable for each checker. */
#pragma once

#include "judge/trial/trial.h"
#include "program/program.h"

/* The script calls `speedlab BUNDLE_OPTION ITSELF ARGUMENT...`. */
#define BUNDLE_OPTION "--run-bundle"

/* `trial` has the main build. This makes those of the checks. */
gboolean bundle_write(const char *path, const Program *program, const Trial *trial, GError **error);

/* Unpacks the executables into `scratch`, where the program's builds then find them. */
Program *bundle_read(const char *path, const Scratch *scratch, GError **error);
