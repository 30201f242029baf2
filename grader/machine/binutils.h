/* Finds nm, ld, objdump and the other binutils. A compiler may write objects that the first of them
 * on PATH is too old to read, as conda-forge's does on RHEL 8. The newest reads those of every
 * compiler. */
#pragma once

#include "base/words.h"

/* Replaces the first word, which names one of them, by the newest one's path. Returns `argv`. */
Words *binutils_newest(Words *argv);

/* Else nm loads the plugins of every compiler, which can take twenty times as long as its work. */
#define NM_NO_PLUGINS "--target=default"
