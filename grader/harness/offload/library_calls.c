/* Calls of the libraries of C, C++, Fortran and MPI that allocate, read or write the program's
 * data. */
#include "descriptor.h"
#include "host_memory.h"

#include <stdlib.h>
#include <string.h>

void *DIVERTED(memmove)(void *to, const void *from, size_t size)
{
    off_access(from, size, CALLER, LOAD, NOBODY);
    off_access(to, size, CALLER, STORE, NOBODY);
    return memmove(to, from, size);
}

SAME_AS(memmove, memcpy);

void *DIVERTED(memset)(void *to, int byte, size_t size)
{
    off_access(to, size, CALLER, STORE, NOBODY);
    return memset(to, byte, size);
}

int DIVERTED(memcmp)(const void *one, const void *other, size_t size)
{
    off_access(one, size, CALLER, LOAD, NOBODY);
    off_access(other, size, CALLER, LOAD, NOBODY);
    return memcmp(one, other, size);
}

size_t DIVERTED(fwrite)(const void *items, size_t size, size_t count, FILE *file)
{
    off_access(items, size * count, CALLER, LOAD, NOBODY);
    return fwrite(items, size, count, file);
}

/* From MPI's watches. A receive may leave its buffer as it is, so values.c must find what changed.
 */
void sl_message_buffer(const void *start, size_t bytes, bool is_written, uintptr_t site)
{
    ENTER_DEVICE;
    Access access = {{(uintptr_t)start, bytes}, site, .kind = is_written ? STORE : LOAD};
    Block *block = off_block_near(access.range.start);
    off_directive = block ? site : 0;
    if (block && block->allocation) {
        if (!range_holds(block->range, access.range.start, bytes))
            off_stop_outside(block, &access);
        off_races_check_buffer(block, &access);
    } else if (is_written) {
        off_host_check_copy(&access);
    } else {
        off_host_check(&access);
    }
}

static void *recorded(void *memory, size_t size, uintptr_t site)
{
    ENTER_DEVICE;
    off_heap_add(memory, size, site);
    return memory;
}

static void *allocate_on_device(size_t size, uintptr_t site)
{
    off_directive = site;
    return off_allocate(size);
}

void *DIVERTED(malloc)(size_t size)
{
    return off_on_device ? allocate_on_device(size, CALLER) : recorded(malloc(size), size, CALLER);
}

void *DIVERTED(calloc)(size_t count, size_t size)
{
    if (!off_on_device)
        return recorded(calloc(count, size), count * size, CALLER);
    void *memory = allocate_on_device(count * size, CALLER);
    return memory ? memset(memory, 0, count * size) : NULL;
}

/* Returns whether the memory is the host's, which the caller must then free. */
static bool release(void *memory, uintptr_t site)
{
    ENTER_DEVICE;
    off_directive = off_on_device ? site : 0;
    if (off_on_device && !off_is_of_a_runtime((uintptr_t)memory)) {
        off_deallocate(memory);
        return false;
    }
    sl_note_free(memory);
    off_heap_remove(memory, site);
    return true;
}

void DIVERTED(free)(void *memory)
{
    if (release(memory, CALLER))
        free(memory);
}

void *DIVERTED(realloc)(void *memory, size_t size)
{
    if (!off_on_device) {
        release(memory, CALLER);
        return recorded(realloc(memory, size), size, CALLER);
    }
    const Block *old = off_block_near((uintptr_t)memory);
    void *moved = allocate_on_device(size, CALLER);
    if (old && moved)
        memcpy(moved, memory, old->range.size < size ? old->range.size : size);
    off_deallocate(memory);
    return moved;
}

// NOLINTBEGIN(bugprone-macro-parentheses): they define functions
/* The C++ library is not linked where the diverted calls were its only use. */
#define NEW(name)                                                                                  \
    void *name(size_t size) __attribute__((weak));                                                 \
    void *DIVERTED(name)(size_t size)                                                              \
    {                                                                                              \
        return off_on_device ? allocate_on_device(size, CALLER)                                    \
                             : recorded(name ? name(size) : malloc(size), size, CALLER);           \
    }

#define DELETE(name)                                                                               \
    void name(void *memory, size_t size) __attribute__((weak));                                    \
    void DIVERTED(name)(void *memory, size_t size)                                                 \
    {                                                                                              \
        if (release(memory, CALLER))                                                               \
            name ? name(memory, size) : free(memory);                                              \
    }

NEW(_Znwm)
NEW(_Znam)
DELETE(_ZdlPv)
DELETE(_ZdaPv)
DELETE(_ZdlPvm)
DELETE(_ZdaPvm)
// NOLINTEND(bugprone-macro-parentheses)

/* Fortran's output statements pass each item by its address. */
#define WRITE_ITEM(type, parts)                                                                    \
    void _gfortran_transfer_##type##_write(void *unit, void *item, int kind)                       \
        __attribute__((weak));                                                                     \
    void DIVERTED(_gfortran_transfer_##type##_write)(void *unit, void *item, int kind)             \
    {                                                                                              \
        off_access(item, (parts) * (size_t)kind, CALLER, LOAD, NOBODY);                            \
        _gfortran_transfer_##type##_write(unit, item, kind);                                       \
    }

WRITE_ITEM(integer, 1)
WRITE_ITEM(logical, 1)
WRITE_ITEM(real, 1)
WRITE_ITEM(complex, 2)

static void read_section(const Descriptor *array, const char *start, int rank, uintptr_t site)
{
    if (rank == 0 || (rank == 1 && array->dimensions[0].stride == 1)) {
        size_t count = rank ? descriptor_extent(array, 0) : 1;
        off_access(start, count * array->element_size, site, LOAD, NOBODY);
        return;
    }
    ptrdiff_t step = array->dimensions[rank - 1].stride * (ptrdiff_t)array->element_size;
    for (size_t i = 0; i < descriptor_extent(array, rank - 1); i++)
        read_section(array, start + (ptrdiff_t)i * step, rank - 1, site);
}

void _gfortran_transfer_array_write(void *unit, Descriptor *array, int kind, size_t length)
    __attribute__((weak));

void DIVERTED(_gfortran_transfer_array_write)(void *unit, Descriptor *array, int kind,
                                              size_t length)
{
    if (array->data)
        read_section(array, array->data, array->rank, CALLER);
    _gfortran_transfer_array_write(unit, array, kind, length);
}
