#pragma once

#include "report/style.h"
#include "tools/timeline.h"

void terminal_timeline(GString *out, Style style, const Timeline *timeline);
