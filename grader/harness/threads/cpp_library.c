/* The part of C++'s library that is not in its headers. It starts and joins a std::thread, waits on
 * a condition variable, and allocates for `new`, all by functions that the checker follows. */
#include "threads.h"

#include "checkers/imports.h"

#include <string.h>

static void *checkers_version(const char *name)
{
    bool is_followed = strncmp(name, "pthread_", strlen("pthread_")) == 0 &&
                       strncmp(name, "pthread_key", strlen("pthread_key")) != 0;
    return is_followed ? sl_own_function("sl_diverted_", name) : sl_library_allocator(name);
}

__attribute__((constructor(101))) static void divert_library(void)
{
    sl_divert_imports("_ZSt9terminatev", checkers_version);
}

/* A constructor sets an object's type, and so does each destructor, often to what it was. */
void __tsan_vptr_update(void **place, void *type)
{
    if (*place != type)
        sl_access(place, sizeof *place, ACCESS_WRITE, CALLER);
}

/* One thread initialises a function's static object, while the others wait. */
int __cxa_guard_acquire(void *guard);
void __cxa_guard_release(void *guard);
void __cxa_guard_abort(void *guard);

int sl_diverted___cxa_guard_acquire(void *guard)
{
    sl_lock_take(guard, LOCK_WAITS, CALLER);
    int is_first = __cxa_guard_acquire(guard);
    sl_acquire(guard);
    if (!is_first)
        sl_lock_give(guard);
    return is_first;
}

#define ENDS_INITIALISATION(name)                                                                  \
    void sl_diverted_##name(void *guard)                                                           \
    {                                                                                              \
        sl_release(guard);                                                                         \
        name(guard);                                                                               \
        sl_lock_give(guard);                                                                       \
    }

ENDS_INITIALISATION(__cxa_guard_release)
ENDS_INITIALISATION(__cxa_guard_abort)

/* The last std::exception_ptr destroys its exception, by a count that only the library sees. */
__attribute__((weak)) void _ZNSt15__exception_ptr13exception_ptr10_M_releaseEv(void **pointer);

void sl_diverted__ZNSt15__exception_ptr13exception_ptr10_M_releaseEv(void **pointer)
{
    if (sl_self) {
        sl_release(*pointer);
        sl_acquire(*pointer);
    }
    _ZNSt15__exception_ptr13exception_ptr10_M_releaseEv(pointer);
}
