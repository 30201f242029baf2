/* What device code may use. */
#pragma once

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <type_traits>

#include "atomics.h"
#include "launch.h"
#include "maths.h"
#include "warp.h"

#ifdef EMU_PROGRAM
#include <emu/more_device.h>
#endif
