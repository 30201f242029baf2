/* Locks on the emulated device. No thread ever waits for one, but each access notes those held. */
#include "offload/device.h"

#define LOCK_BITS 8

/* Locks that share a bit only hide a race. */
static int bit_of(const void *lock)
{
    static const void *known[LOCK_BITS];
    static int count;
    for (int i = 0; i < count; i++)
        if (known[i] == lock)
            return i;
    if (count == LOCK_BITS)
        return (int)((uintptr_t)lock / sizeof(int) % LOCK_BITS);
    known[count] = lock;
    return count++;
}

static void hold(const void *lock, Exclusion excluded, int change)
{
    static int depths[LOCK_BITS];
    off_launch.locks[excluded] += change;
    if (excluded == EVERYBODY)
        return;
    int bit = bit_of(lock);
    depths[bit] += change;
    off_launch.held_locks = (off_launch.held_locks & ~(1U << bit)) | (unsigned)(depths[bit] > 0)
                                                                         << bit;
}

/* On the host, the call goes to the real runtime. */
#define LOCKING(name, held, excluded, change)                                                      \
    int real_##name(void *lock) __asm__(#name);                                                    \
    int DIVERTED(name)(void *lock)                                                                 \
    {                                                                                              \
        if (!off_on_device)                                                                        \
            return real_##name(lock);                                                              \
        hold(held, excluded, change);                                                              \
        return true;                                                                               \
    }

#define IN_BOTH_LANGUAGES(name, change)                                                            \
    LOCKING(name, lock, OWN_TEAM, change)                                                          \
    LOCKING(name##_, lock, OWN_TEAM, change)

LOCKING(GOMP_atomic_start, NULL, EVERYBODY, 1)
LOCKING(GOMP_atomic_end, NULL, EVERYBODY, -1)
LOCKING(GOMP_critical_start, NULL, OWN_TEAM, 1)
LOCKING(GOMP_critical_end, NULL, OWN_TEAM, -1)
LOCKING(GOMP_critical_name_start, lock, OWN_TEAM, 1)
LOCKING(GOMP_critical_name_end, lock, OWN_TEAM, -1)
IN_BOTH_LANGUAGES(omp_set_lock, 1)
IN_BOTH_LANGUAGES(omp_test_lock, 1)
IN_BOTH_LANGUAGES(omp_unset_lock, -1)
IN_BOTH_LANGUAGES(omp_set_nest_lock, 1)
IN_BOTH_LANGUAGES(omp_unset_nest_lock, -1)
