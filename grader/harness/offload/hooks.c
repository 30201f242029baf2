/* Where a submission's loads, stores and atomics arrive. */
#include "host_memory.h"

#define PLAIN(name, size, kind)                                                                    \
    void __tsan_##name##size(void *address)                                                        \
    {                                                                                              \
        if ((kind) == STORE || !off_skims)                                                         \
            off_access(address, size, CALLER, kind, NOBODY);                                       \
    }

#define PLAIN_OF_EACH_SIZE(name, kind)                                                             \
    PLAIN(name, 1, kind)                                                                           \
    PLAIN(name, 2, kind)                                                                           \
    PLAIN(name, 4, kind)                                                                           \
    PLAIN(name, 8, kind)                                                                           \
    PLAIN(name, 16, kind)                                                                          \
    void __tsan_##name##_range(void *address, size_t size)                                         \
    {                                                                                              \
        off_access(address, size, CALLER, kind, NOBODY);                                           \
    }

PLAIN_OF_EACH_SIZE(read, LOAD)
PLAIN_OF_EACH_SIZE(write, STORE)

/* Even a load counts as a store that may change nothing: GCC follows it with a compare-and-swap
 * that calls no hook. */
#define NOTE_ATOMIC(address) off_access(address, sizeof *(address), CALLER, STORE, EVERYBODY)

#define UPDATE(bits, name, builtin)                                                                \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t operand)   \
    {                                                                                              \
        NOTE_ATOMIC(address);                                                                      \
        return __atomic_##builtin(address, operand, __ATOMIC_SEQ_CST);                             \
    }

#define SWAP(bits, strength)                                                                       \
    bool __tsan_atomic##bits##_compare_exchange_##strength(                                        \
        uint##bits##_t *address, uint##bits##_t *expected, uint##bits##_t value)                   \
    {                                                                                              \
        NOTE_ATOMIC(address);                                                                      \
        return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST,      \
                                           __ATOMIC_SEQ_CST);                                      \
    }

#define ATOMICS(bits)                                                                              \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *address)                       \
    {                                                                                              \
        NOTE_ATOMIC(address);                                                                      \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                         \
    }                                                                                              \
    UPDATE(bits, store, exchange_n)                                                                \
    UPDATE(bits, exchange, exchange_n)                                                             \
    UPDATE(bits, fetch_add, fetch_add)                                                             \
    UPDATE(bits, fetch_sub, fetch_sub)                                                             \
    UPDATE(bits, fetch_and, fetch_and)                                                             \
    UPDATE(bits, fetch_or, fetch_or)                                                               \
    UPDATE(bits, fetch_xor, fetch_xor)                                                             \
    UPDATE(bits, fetch_nand, fetch_nand)                                                           \
    SWAP(bits, strong)                                                                             \
    SWAP(bits, weak)

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void __tsan_atomic_thread_fence(void)
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void __tsan_init(void)
{
    off_has_hooks = true;
}

void __tsan_func_entry(void)
{
}

/* The instrumentation calls these too, and the device needs none of them. */
#define IGNORED(name)                                                                              \
    extern __typeof__(__tsan_func_entry) __tsan_##name __attribute__((alias("__tsan_func_entry")))

IGNORED(vptr_update);
IGNORED(atomic_signal_fence);

void __tsan_func_exit(void)
{
    if (off_on_device)
        off_variables_settle();
    else if (sl_is_program)
        /* This frame starts with the frame pointer of the function that returns. */
        off_host_leave_frame(*(const uintptr_t *)__builtin_frame_address(0));
}
