/* A cause's name is what a record stores. It is also the key of its section in
 * lessons/mistakes.md, which holds its title, episode and advice: see mistakes.h. */
#pragma once

#include "base/json.h"
#include "harness/checkers/cause.h"

/* NULL for CAUSE_NONE. */
const char *cause_name(Cause cause);

/* CAUSE_NONE where no cause has this name. */
Cause cause_named(const char *name);

/* The cause of a record in JSON. One that this program does not know counts as none. */
Cause cause_of(const json_t *record);

/* Whether it is a reason why right code is slow, and counts can show it. */
gboolean cause_is_counted(Cause cause);
