#pragma once

#include "report/style.h"
#include "tools/timeline.h"

/* The profile of a program or a command. `timeline` may be NULL. */
char *program_profile_text(const json_t *profile, const Timeline *timeline, Style style);
