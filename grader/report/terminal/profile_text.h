/* What `profile` found, as a learner reads it. docs/tools.md lists the object's fields. */
#pragma once

#include "report/style.h"
#include "tools/timeline.h"

char *profile_text(const json_t *profile, const Timeline *timeline, Style style);
