/*
 * A language's run-time library calls other libraries for the program: libstdc++ starts its
 * threads, and MPI's Fortran bindings send its messages. The linker cannot divert those calls, as
 * the library is already linked. So they are diverted when the program starts, in the table
 * through which the library reaches the functions that it imports.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The function that is to take the place of the one called `name`, or NULL. */
typedef void *SlReplacement(const char *name);

/* Does so in the shared library that defines `symbol`, if there is one. */
void sl_divert_imports(const char *symbol, SlReplacement *replacement);

/* The function called `prefix` and `name` that the executable itself exports, or NULL. */
void *sl_own_function(const char *prefix, const char *name);

/* For a return address in a shared library, that of the call which led there from the executable.
 */
uintptr_t sl_call_from_executable(uintptr_t site);

static inline bool sl_is_in_executable(uintptr_t address)
{
    extern const char __executable_start[], __etext[];
    return address >= (uintptr_t)__executable_start && address < (uintptr_t)__etext;
}
