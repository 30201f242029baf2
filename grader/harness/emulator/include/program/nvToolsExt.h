/* No profiler is attached, so these do nothing, as on a GPU. */
#pragma once

#include <stdint.h>

typedef uint64_t nvtxRangeId_t;

#define EMU_UNPROFILED(T, name, ...)                                                               \
    static __inline__ T name(__VA_ARGS__)                                                          \
    {                                                                                              \
        return (T)0;                                                                               \
    }

EMU_UNPROFILED(int, nvtxRangePushA, const char *name)
EMU_UNPROFILED(int, nvtxRangePop, void)
EMU_UNPROFILED(nvtxRangeId_t, nvtxRangeStartA, const char *name)
EMU_UNPROFILED(int, nvtxRangeEnd, nvtxRangeId_t range)
EMU_UNPROFILED(int, nvtxMarkA, const char *name)

#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
