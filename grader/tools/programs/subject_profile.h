/* Says where a program or a command spends its time, and why. */
#pragma once

#include "tools/programs/subject.h"
#include "tools/timeline.h"

/* docs/own-tools.md lists the object's fields. It has only a summary of `timeline`, which is left
 * NULL where none was recorded. */
json_t *subject_profile(const Context *context, const Subject *subject, Timeline **timeline,
                        GError **error);
