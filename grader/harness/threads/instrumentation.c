/* What GCC's thread instrumentation calls: loads, stores, atomic operations and fences. */
#include "threads.h"

#define FLAGS 251

void __tsan_init(void)
{
    static const Clock start;
    if (!sl_strands_used)
        sl_strand_begin(&start);
}

#define ACCESSES(name, kind)                                                                       \
    ACCESS(name, 1, kind)                                                                          \
    ACCESS(name, 2, kind)                                                                          \
    ACCESS(name, 4, kind)                                                                          \
    ACCESS(name, 8, kind)                                                                          \
    ACCESS(name, 16, kind)                                                                         \
    void __tsan_##name##_range(const void *address, size_t bytes)                                  \
    {                                                                                              \
        sl_access(address, bytes, kind, CALLER);                                                   \
    }                                                                                              \
    void __tsan_##name##_range_pc(const void *address, size_t bytes, void *site)                   \
    {                                                                                              \
        sl_access(address, bytes, kind, sl_site(site));                                            \
    }
#define ACCESS(name, bytes, kind)                                                                  \
    void __tsan_##name##bytes(const void *address)                                                 \
    {                                                                                              \
        sl_access(address, bytes, kind, CALLER);                                                   \
    }

ACCESSES(read, ACCESS_READ)
ACCESSES(write, ACCESS_WRITE)

/* The latest write of each atomic variable that is used as a flag. It serves only the advice. */
static struct {
    const volatile void *place;
    uint32_t time;
    uint8_t strand;
} flags[FLAGS];

/* The upper bits of an order are hints to the processor. */
static bool releases(int order)
{
    return (order & 0xff) >= __ATOMIC_RELEASE;
}

static bool acquires(int order)
{
    return (order & 0xff) != __ATOMIC_RELAXED && (order & 0xff) != __ATOMIC_RELEASE;
}

static void before_write(const volatile void *place, size_t bytes, int order, Site site)
{
    if (!sl_self)
        return;
    sl_locks_carry_signal();
    sl_access(place, bytes, ACCESS_WRITE | ACCESS_ATOMIC, site);
    if (releases(order))
        sl_release(place);
    else
        sl_release_fenced(place);
}

static void before_store(const volatile void *place, size_t bytes, int order, Site site)
{
    if (sl_self)
        flags[(uintptr_t)place % FLAGS] = (__typeof__(*flags)){place, sl_self->time, sl_self->id};
    before_write(place, bytes, order, site);
}

static void after_read(const volatile void *place, int order)
{
    if (!sl_self)
        return;
    sl_self->flags |= DIVIDED_IN_REGION;
    if (acquires(order))
        sl_acquire(place);
    else
        sl_acquire_at_fence(place);
}

static void after_load(const volatile void *place, size_t bytes, int order, Site site)
{
    if (!sl_self)
        return;
    __typeof__(*flags) flag = flags[(uintptr_t)place % FLAGS];
    if (flag.place == place)
        sl_self->signalled[flag.strand] = flag.time;
    sl_locks_carry_signal();
    after_read(place, order);
    sl_access(place, bytes, ACCESS_READ | ACCESS_ATOMIC, site);
    sl_jostle();
}

void __tsan_atomic_thread_fence(int order)
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    if (sl_self && acquires(order))
        sl_acquire_fence();
    if (sl_self && releases(order))
        sl_release_fence();
}

void __tsan_atomic_signal_fence(int order)
{
    (void)order;
}

#define UPDATE(bits, name, builtin)                                                                \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *place, uint##bits##_t value,       \
                                                int order)                                         \
    {                                                                                              \
        before_write(place, sizeof *place, order, CALLER);                                         \
        uint##bits##_t old = builtin(place, value, __ATOMIC_SEQ_CST);                              \
        after_read(place, order);                                                                  \
        return old;                                                                                \
    }
#define SWAP_IF(bits, name)                                                                        \
    bool name(uint##bits##_t *place, uint##bits##_t *old, uint##bits##_t value, int order)         \
    {                                                                                              \
        before_write(place, sizeof *place, order, CALLER);                                         \
        bool is_swapped = __atomic_compare_exchange_n(place, old, value, false, __ATOMIC_SEQ_CST,  \
                                                      __ATOMIC_SEQ_CST);                           \
        after_read(place, order);                                                                  \
        return is_swapped;                                                                         \
    }
/* GCC does not instrument the loop that it makes of `omp atomic` on a floating-point number. With
 * -fno-inline-atomics that loop calls libatomic, and is diverted here. */
#define ATOMICS(bits, bytes)                                                                       \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *place, int order)              \
    {                                                                                              \
        uint##bits##_t value = __atomic_load_n(place, __ATOMIC_SEQ_CST);                           \
        after_load(place, sizeof *place, order, CALLER);                                           \
        return value;                                                                              \
    }                                                                                              \
    void __tsan_atomic##bits##_store(uint##bits##_t *place, uint##bits##_t value, int order)       \
    {                                                                                              \
        before_store(place, sizeof *place, order, CALLER);                                         \
        __atomic_store_n(place, value, __ATOMIC_SEQ_CST);                                          \
    }                                                                                              \
    UPDATE(bits, exchange, __atomic_exchange_n)                                                    \
    UPDATE(bits, fetch_add, __atomic_fetch_add)                                                    \
    UPDATE(bits, fetch_sub, __atomic_fetch_sub)                                                    \
    UPDATE(bits, fetch_and, __atomic_fetch_and)                                                    \
    UPDATE(bits, fetch_or, __atomic_fetch_or)                                                      \
    UPDATE(bits, fetch_xor, __atomic_fetch_xor)                                                    \
    SWAP_IF(bits, __tsan_atomic##bits##_compare_exchange_strong)                                   \
    SWAP_IF(bits, __tsan_atomic##bits##_compare_exchange_weak)                                     \
    SWAP_IF(bits, sl_diverted___atomic_compare_exchange_##bytes)

ATOMICS(8, 1)
ATOMICS(16, 2)
ATOMICS(32, 4)
ATOMICS(64, 8)
