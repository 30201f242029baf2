/* OpenMP's routines for devices and their memory. The emulated device is number 0. */
#include "offload/device.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define DEVICE 0
#define HOST 1

int DIVERTED(omp_get_num_devices)(void)
{
    return 1;
}

int DIVERTED(omp_get_initial_device)(void)
{
    return HOST;
}

int DIVERTED(omp_get_default_device)(void)
{
    return DEVICE;
}

int DIVERTED(omp_get_device_num)(void)
{
    return off_on_device ? DEVICE : HOST;
}

SAME_AS(omp_get_num_devices, omp_get_num_devices_);
SAME_AS(omp_get_initial_device, omp_get_initial_device_);
SAME_AS(omp_get_default_device, omp_get_default_device_);
SAME_AS(omp_get_device_num, omp_get_device_num_);

void *DIVERTED(omp_target_alloc)(size_t size, int device)
{
    ENTER_DEVICE;
    return device == DEVICE ? off_allocate(size) : malloc(size);
}

void DIVERTED(omp_target_free)(void *memory, int device)
{
    ENTER_DEVICE;
    if (device == DEVICE)
        off_deallocate(memory);
    else
        free(memory);
}

int DIVERTED(omp_target_is_present)(const void *host, int device)
{
    ENTER_DEVICE;
    return device != DEVICE || off_device_address(host);
}

void *DIVERTED(omp_get_mapped_ptr)(const void *host, int device)
{
    ENTER_DEVICE;
    return device == DEVICE ? off_device_address(host) : (void *)host;
}

static int copy(void *to, const void *from, size_t size, size_t to_offset, size_t from_offset,
                int to_device, int from_device)
{
    if (to_device > HOST || from_device > HOST)
        return EINVAL;
    Range target = {(uintptr_t)to + to_offset, size},
          source = {(uintptr_t)from + from_offset, size};
    off_work_begin(0);
    if (to_device == DEVICE && from_device == DEVICE)
        off_copy_on_device(target.start, source);
    else if (to_device == DEVICE)
        off_copy_to_device(target.start, source);
    else if (from_device == DEVICE)
        off_copy_to_host(source.start, target);
    else
        memmove((void *)target.start, (void *)source.start, size);
    off_work_end();
    return 0;
}

int DIVERTED(omp_target_memcpy)(void *to, const void *from, size_t size, size_t to_offset,
                                size_t from_offset, int to_device, int from_device)
{
    ENTER_DEVICE;
    return copy(to, from, size, to_offset, from_offset, to_device, from_device);
}

/* The offset of a row of the volume, in elements. Rows are counted through all outer dimensions. */
static size_t row_offset(size_t row, int dimensions, const size_t *volume, const size_t *offsets,
                         const size_t *sizes)
{
    size_t offset = offsets[dimensions - 1], stride = 1;
    for (int i = dimensions - 2; i >= 0; row /= volume[i--]) {
        stride *= sizes[i + 1];
        offset += (offsets[i] + row % volume[i]) * stride;
    }
    return offset;
}

int DIVERTED(omp_target_memcpy_rect)(void *to, const void *from, size_t element, int dimensions,
                                     const size_t *volume, const size_t *to_offsets,
                                     const size_t *from_offsets, const size_t *to_sizes,
                                     const size_t *from_sizes, int to_device, int from_device)
{
    ENTER_DEVICE;
    if (!to && !from)
        return INT_MAX;
    size_t rows = 1;
    for (int i = 0; i < dimensions - 1; i++)
        rows *= volume[i];
    int failure = dimensions > 0 ? 0 : EINVAL;
    for (size_t row = 0; row < rows && !failure; row++)
        failure = copy(to, from, volume[dimensions - 1] * element,
                       row_offset(row, dimensions, volume, to_offsets, to_sizes) * element,
                       row_offset(row, dimensions, volume, from_offsets, from_sizes) * element,
                       to_device, from_device);
    return failure;
}

int DIVERTED(omp_target_memcpy_async)(void)
{
    sl_abort(SL_FAULT_UNSUPPORTED, "omp_target_memcpy_async");
}

int DIVERTED(omp_target_associate_ptr)(const void *host, const void *memory, size_t size,
                                       size_t offset, int device)
{
    ENTER_DEVICE;
    if (device != DEVICE)
        return EINVAL;
    off_mapping_lend((Range){(uintptr_t)host, size}, (char *)memory + offset);
    return 0;
}

int DIVERTED(omp_target_disassociate_ptr)(const void *host, int device)
{
    ENTER_DEVICE;
    Mapping *mapping = device == DEVICE ? off_mapping_at((Range){(uintptr_t)host, 1}) : NULL;
    if (!mapping || !mapping->borrows_block)
        return EINVAL;
    off_mapping_remove(mapping);
    return 0;
}
