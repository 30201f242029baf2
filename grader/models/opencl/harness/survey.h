/* OpenCL's part of a survey: see checkers/device_calls.h. */
#pragma once

#include "checkers/device_calls.h"
#include "opencl_device.h"

/* `group` is 0 where the program leaves it to the driver. */
static inline void sl_opencl_survey_launch(const void *site, size_t items, size_t group)
{
    uint64_t *columns = sl_survey_count(SL_LAUNCHES, (uintptr_t)site, 0);
    if (!columns)
        return;
    columns[SL_STEPS] = columns[SL_WIDTH] = items;
    columns[SL_GROUP_SIZE] = group;
    columns[SL_GROUPS_ASKED] = group ? (items + group - 1) / group : 0;
}

/* Counts a copy, and returns whether to leave it out. */
static inline bool sl_opencl_survey_copy(SlCallKind kind, const void *site, size_t bytes)
{
    sl_survey_count(kind, (uintptr_t)site, bytes);
    return sl_survey_skips(bytes);
}

/* Stands in for a command that is left out. */
static inline cl_int sl_opencl_skip(cl_command_queue queue, cl_event *event)
{
    return event ? clEnqueueMarkerWithWaitList(queue, 0, NULL, event) : CL_SUCCESS;
}
