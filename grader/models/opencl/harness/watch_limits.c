/*
 * A CPU device allows far larger work-groups than a GPU. So it is held to a GPU's limits, and
 * reports those to a program that asks.
 */
#include "checkers/watch.h"
#include "opencl_device.h"
#include "shared.h"

extern __typeof__(clGetDeviceInfo) __real_clGetDeviceInfo;
extern __typeof__(clGetKernelWorkGroupInfo) __real_clGetKernelWorkGroupInfo;

static const size_t most_sides[] = {SL_MOST_GROUP_ITEMS, SL_MOST_GROUP_ITEMS, SL_MOST_GROUP_DEPTH};

static void lower(size_t *value, size_t limit)
{
    *value = *value < limit ? *value : limit;
}

cl_int __wrap_clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value,
                              size_t *size_used)
{
    cl_int error = __real_clGetDeviceInfo(device, name, size, value, size_used);
    if (error != CL_SUCCESS || !value || sl_opencl_wants_gpu())
        return error;
    if (name == CL_DEVICE_MAX_WORK_GROUP_SIZE)
        lower(value, SL_MOST_GROUP_ITEMS);
    for (int i = 0; name == CL_DEVICE_MAX_WORK_ITEM_SIZES && i < 3; i++)
        lower((size_t *)value + i, most_sides[i]);
    if (name == CL_DEVICE_LOCAL_MEM_SIZE && *(cl_ulong *)value > SL_MOST_LOCAL_BYTES)
        *(cl_ulong *)value = SL_MOST_LOCAL_BYTES;
    return error;
}

cl_int __wrap_clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                       cl_kernel_work_group_info name, size_t size, void *value,
                                       size_t *size_used)
{
    cl_int error = __real_clGetKernelWorkGroupInfo(kernel, device, name, size, value, size_used);
    if (error == CL_SUCCESS && value && name == CL_KERNEL_WORK_GROUP_SIZE && !sl_opencl_wants_gpu())
        lower(value, SL_MOST_GROUP_ITEMS);
    return error;
}

static void refuse_launch(const char *request, size_t amount, int limit, const char *advice)
{
    snprintf(sl_status->finding.advice, sizeof sl_status->finding.advice, "%s", advice);
    sl_abort(SL_FAULT_LAUNCH,
             "groups with %zu %s. A GPU allows at most %d, even where a CPU allows more", amount,
             request, limit);
}

void sl_opencl_check_group(cl_kernel kernel, cl_uint dimensions, const size_t *local, size_t items)
{
    if (items > SL_MOST_GROUP_ITEMS)
        refuse_launch("work-items", items, SL_MOST_GROUP_ITEMS,
                      "Use a smaller group of a fixed size, such as 256, or 16 by 16. The limit is "
                      "on the product of its sides. The range may be as large as you need.");
    if (local && dimensions == 3 && local[2] > SL_MOST_GROUP_DEPTH)
        refuse_launch("work-items in dimension 2", local[2], SL_MOST_GROUP_DEPTH,
                      "Make dimension 0 the long side of the group.");
    cl_ulong bytes = 0;
    __real_clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes,
                                    NULL);
    if (bytes > SL_MOST_LOCAL_BYTES)
        refuse_launch(
            "bytes of local memory", bytes, SL_MOST_LOCAL_BYTES,
            "Size each `__local` array for one group's tile, and not for all of the data.");
}
