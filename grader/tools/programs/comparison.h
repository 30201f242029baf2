/*
 * Runs a port beside its serial program, and compares their outputs.
 *
 * The port runs on ever more threads or ranks, until one run differs or fails. The smallest team
 * that differs says most about the mistake. Lines that look like timings are set aside while the
 * rest is compared, but only --ignore can excuse them, since words cannot prove what a line is.
 */
#pragma once

#include "tools/programs/reference.h"

/* docs/compare.md lists the object's fields. */
json_t *comparison_run(Reference *reference, const Program *port, GError **error);
