/* Looks for a name in the code of any language, and not in its comments or strings. */
#pragma once

#include "languages/sources.h"

gboolean sources_name(const Sources *sources, const char *name);
