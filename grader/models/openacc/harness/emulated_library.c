/* OpenACC's library routines on the emulated device. */
#include "offload/descriptor.h"
#include "offload/device.h"

#include <openacc.h>

#define DEVICE_BYTES ((size_t)16 << 30)

int off_acc_queue(int async);
void off_acc_update(const Clauses *clauses);

int DIVERTED(acc_get_num_devices)(acc_device_t type)
{
    return type == acc_device_nvidia || type == acc_device_not_host || type == acc_device_default ||
           type == acc_device_host;
}

acc_device_t DIVERTED(acc_get_device_type)(void)
{
    return acc_device_nvidia;
}

int DIVERTED(acc_on_device)(acc_device_t type)
{
    return off_on_device ? type == acc_device_nvidia || type == acc_device_not_host
                         : type == acc_device_host || type == acc_device_none;
}

/* There is one device, which is number 0 and always ready. */
int DIVERTED(acc_get_device_num)(void)
{
    return 0;
}

SAME_AS(acc_get_device_num, acc_init);
SAME_AS(acc_get_device_num, acc_shutdown);
SAME_AS(acc_get_device_num, acc_set_device_num);
SAME_AS(acc_get_device_num, acc_set_device_type);

/* The properties that are numbers are its memory and its free memory. */
size_t DIVERTED(acc_get_property)(int number, acc_device_t type, int property)
{
    (void)number, (void)type;
    return property == 1 || property == 2 ? DEVICE_BYTES : 0;
}

const char *DIVERTED(acc_get_property_string)(void)
{
    return "emulated device";
}

/* Work is always finished here, so a test succeeds, and is as good as a wait. */
static int wait_for(int waiter, int async)
{
    ENTER_DEVICE;
    off_progress_add(&off_progress[off_acc_queue(waiter)], &off_progress[off_acc_queue(async)]);
    return true;
}

int DIVERTED(acc_async_test)(int async)
{
    return wait_for(acc_async_sync, async);
}

void DIVERTED(acc_wait_async)(int async, int waiter)
{
    wait_for(waiter, async);
}

void DIVERTED(acc_wait_all_async)(int waiter)
{
    ENTER_DEVICE;
    off_wait_for_all(off_acc_queue(waiter));
}

int DIVERTED(acc_async_test_all)(void)
{
    DIVERTED(acc_wait_all_async)(acc_async_sync);
    return true;
}

SAME_AS(acc_async_test, acc_wait);
SAME_AS(acc_async_test, acc_async_wait);
SAME_AS(acc_async_test_all, acc_wait_all);
SAME_AS(acc_async_test_all, acc_async_wait_all);

/* Does what a directive with one clause would, and returns the data's address on the device. */
static void *as_directive(unsigned short kind, bool updates, void *host, size_t size, int async)
{
    Clauses clauses = {1, &host, &size, &kind};
    off_work_begin(off_acc_queue(async));
    if (updates)
        off_acc_update(&clauses);
    else if (kind == MAP_TO || kind == MAP_ALLOC)
        off_enter_data(&clauses);
    else
        off_exit_data(&clauses);
    off_work_end();
    return off_device_address(host);
}

// NOLINTBEGIN(bugprone-macro-parentheses): it defines functions
#define COMMA ,
#define FOR_FORTRAN(name, kind, updates, form, parameters, host, size)                             \
    void DIVERTED(name##_##form##_h_)(parameters)                                                  \
    {                                                                                              \
        ENTER_DEVICE;                                                                              \
        as_directive(kind, updates, host, (size_t)(size), acc_async_sync);                         \
    }                                                                                              \
    void DIVERTED(name##_async_##form##_h_)(parameters, const int *async)                          \
    {                                                                                              \
        ENTER_DEVICE;                                                                              \
        as_directive(kind, updates, host, (size_t)(size), *async);                                 \
    }

#define DATA_ROUTINE(name, kind, updates)                                                          \
    void *DIVERTED(name)(void *host, size_t size)                                                  \
    {                                                                                              \
        ENTER_DEVICE;                                                                              \
        return as_directive(kind, updates, host, size, acc_async_sync);                            \
    }                                                                                              \
    void DIVERTED(name##_async)(void *host, size_t size, int async)                                \
    {                                                                                              \
        ENTER_DEVICE;                                                                              \
        as_directive(kind, updates, host, size, async);                                            \
    }                                                                                              \
    FOR_FORTRAN(name, kind, updates, 32, void *host COMMA const int32_t *size, host, *size)        \
    FOR_FORTRAN(name, kind, updates, 64, void *host COMMA const int64_t *size, host, *size)        \
    FOR_FORTRAN(name, kind, updates, array, const Descriptor *array, array->data,                  \
                descriptor_bytes(array))
// NOLINTEND(bugprone-macro-parentheses)

DATA_ROUTINE(acc_copyin, MAP_TO, false)
DATA_ROUTINE(acc_create, MAP_ALLOC, false)
DATA_ROUTINE(acc_copyout, MAP_FROM, false)
DATA_ROUTINE(acc_copyout_finalize, MAP_FORCE | MAP_FROM, false)
DATA_ROUTINE(acc_delete, MAP_RELEASE, false)
DATA_ROUTINE(acc_delete_finalize, MAP_DELETE, false)
DATA_ROUTINE(acc_update_device, MAP_FORCE | MAP_TO, true)
DATA_ROUTINE(acc_update_self, MAP_FORCE | MAP_FROM, true)
DATA_ROUTINE(acc_present_or_copyin, MAP_TO, false)
DATA_ROUTINE(acc_present_or_create, MAP_ALLOC, false)
SAME_AS(acc_copyin, acc_pcopyin);
SAME_AS(acc_create, acc_pcreate);

#define COPY_ROUTINE(name, copy, device, host)                                                     \
    static void name##_in(void *to, void *from, size_t size, int async)                            \
    {                                                                                              \
        off_work_begin(off_acc_queue(async));                                                      \
        copy((uintptr_t)(device), (Range){(uintptr_t)(host), size});                               \
        off_work_end();                                                                            \
    }                                                                                              \
    void DIVERTED(name)(void *to, void *from, size_t size)                                         \
    {                                                                                              \
        ENTER_DEVICE;                                                                              \
        name##_in(to, from, size, acc_async_sync);                                                 \
    }                                                                                              \
    void DIVERTED(name##_async)(void *to, void *from, size_t size, int async)                      \
    {                                                                                              \
        ENTER_DEVICE;                                                                              \
        name##_in(to, from, size, async);                                                          \
    }

COPY_ROUTINE(acc_memcpy_to_device, off_copy_to_device, to, from)
COPY_ROUTINE(acc_memcpy_from_device, off_copy_to_host, from, to)
COPY_ROUTINE(acc_memcpy_device, off_copy_on_device, to, from)

void *DIVERTED(acc_malloc)(size_t size)
{
    ENTER_DEVICE;
    return off_allocate(size);
}

void DIVERTED(acc_free)(void *device)
{
    ENTER_DEVICE;
    off_deallocate(device);
}

void *DIVERTED(acc_deviceptr)(void *host)
{
    ENTER_DEVICE;
    return off_device_address(host);
}

void *DIVERTED(acc_hostptr)(void *device)
{
    ENTER_DEVICE;
    const Block *block = off_block_near((uintptr_t)device);
    const Mapping *mapping = block ? block->mapping : NULL;
    return mapping ? (void *)(mapping->host.start + ((uintptr_t)device - mapping->device)) : NULL;
}

int DIVERTED(acc_is_present)(void *host, size_t size)
{
    ENTER_DEVICE;
    const Mapping *mapping = off_mapping_at((Range){(uintptr_t)host, size});
    return mapping && range_holds(mapping->host, (uintptr_t)host, size);
}

void DIVERTED(acc_map_data)(void *host, void *device, size_t size)
{
    ENTER_DEVICE;
    off_mapping_lend((Range){(uintptr_t)host, size}, device);
}

void DIVERTED(acc_unmap_data)(void *host)
{
    ENTER_DEVICE;
    Mapping *mapping = off_mapping_at((Range){(uintptr_t)host, 1});
    if (mapping)
        off_mapping_remove(mapping);
}

void DIVERTED(acc_attach)(void **pointer)
{
    ENTER_DEVICE;
    off_attach((uintptr_t)pointer, 0, true);
}

void DIVERTED(acc_detach)(void **pointer)
{
    ENTER_DEVICE;
    off_detach((uintptr_t)pointer, false);
}

void DIVERTED(acc_detach_finalize)(void **pointer)
{
    ENTER_DEVICE;
    off_detach((uintptr_t)pointer, true);
}

SAME_AS(acc_attach, acc_attach_async);
SAME_AS(acc_detach, acc_detach_async);
SAME_AS(acc_detach_finalize, acc_detach_finalize_async);

/* Fortran's module passes everything by reference. */
SAME_AS(acc_get_device_num, acc_get_device_num_h_);
SAME_AS(acc_get_device_num, acc_init_h_);
SAME_AS(acc_get_device_num, acc_shutdown_h_);
SAME_AS(acc_get_device_num, acc_set_device_num_h_);
SAME_AS(acc_get_device_num, acc_set_device_type_h_);
SAME_AS(acc_get_device_type, acc_get_device_type_h_);
SAME_AS(acc_async_test_all, acc_async_test_all_h_);
SAME_AS(acc_async_test_all, acc_wait_all_h_);

#define BY_REFERENCE(name)                                                                         \
    int DIVERTED(name##_h_)(const int *number)                                                     \
    {                                                                                              \
        return DIVERTED(name)(*number);                                                            \
    }

BY_REFERENCE(acc_get_num_devices)
BY_REFERENCE(acc_on_device)
BY_REFERENCE(acc_async_test)
BY_REFERENCE(acc_wait)

void DIVERTED(acc_wait_async_h_)(const int *async, const int *waiter)
{
    wait_for(*waiter, *async);
}

void DIVERTED(acc_wait_all_async_h_)(const int *waiter)
{
    DIVERTED(acc_wait_all_async)(*waiter);
}

int DIVERTED(acc_is_present_32_h_)(void *host, const int32_t *size)
{
    return DIVERTED(acc_is_present)(host, (size_t)*size);
}

int DIVERTED(acc_is_present_64_h_)(void *host, const int64_t *size)
{
    return DIVERTED(acc_is_present)(host, (size_t)*size);
}

int DIVERTED(acc_is_present_array_h_)(const Descriptor *array)
{
    return DIVERTED(acc_is_present)(array->data, descriptor_bytes(array));
}
