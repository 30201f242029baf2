/* How gfortran describes an array, since version 8. */
#pragma once

#include <stddef.h>

typedef struct {
    char *data;
    ptrdiff_t offset;
    size_t element_size;
    int version;
    signed char rank, type;
    short attribute;
    ptrdiff_t span;
    struct {
        ptrdiff_t stride, lower, upper;
    } dimensions[];
} Descriptor;

static inline size_t descriptor_extent(const Descriptor *array, int dimension)
{
    ptrdiff_t extent = array->dimensions[dimension].upper - array->dimensions[dimension].lower + 1;
    return extent > 0 ? (size_t)extent : 0;
}

/* Of a contiguous array. */
static inline size_t descriptor_bytes(const Descriptor *array)
{
    size_t bytes = array->element_size;
    for (int i = 0; i < array->rank; i++)
        bytes *= descriptor_extent(array, i);
    return bytes;
}
