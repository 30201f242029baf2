/* Version 3 has the same calls. */
#include "../nvToolsExt.h"
