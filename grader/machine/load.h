/* Whether other work takes much of the cores, which makes times worthless. */
#pragma once

#include "machine/machine.h"

#define BUSY_MACHINE_NOTE                                                                          \
    "Other work is using this machine's cores, so these times mean little. Time it on a quiet "    \
    "machine, such as a compute node."

/* Keeps each core busy for a moment, and looks at how much CPU time it gets. The load average
 * would miss a container's quota, and count cores that are not ours. */
gboolean machine_is_busy(const Machine *machine);
