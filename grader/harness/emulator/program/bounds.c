/* g++ -fsanitize=bounds checks the indices of arrays whose size is declared. That finds what no
 * region shows: an index past a local array, or past one row of a tile. */
#include "emulator/program.h"

#include <string.h>

typedef struct {
    uint16_t kind, width_and_sign;
    char name[];
} Type;

typedef struct {
    const char *file;
    uint32_t line, column;
    const Type *array, *index;
} Subscript;

static long value_of(const Type *type, uintptr_t bits)
{
    unsigned width = 1U << (type->width_and_sign >> 1), spare = width < 64 ? 64 - width : 0;
    /* An unsigned index below zero is shown as the negative one that was meant. */
    bool is_signed = type->width_and_sign & 1 || width >= 32;
    return is_signed ? (long)(bits << spare) >> spare : (long)bits;
}

void __ubsan_handle_out_of_bounds(const Subscript *subscript, uintptr_t bits)
{
    long index = value_of(subscript->index, bits);
    const char *length = strchr(subscript->array->name, '[') ?: "[?]";
    sl_advise("%s", index < 0 ? "The first element has no neighbour before it, so test for that "
                                "edge before the access."
                              : "Test the index before the access, or declare the array larger. A "
                                "__shared__ array is indexed by the thread's place in its block, "
                                "not in the grid.");
    sl_refuse(CAUSE_OUT_OF_BOUNDS, CALLER, 0,
              "at @1, %s uses element %ld of an array that has %.*s. That is %s.",
              emu_is_in_kernel() ? emu_name_running_thread().text : "host code", index,
              (int)strcspn(length + 1, "]"), length + 1,
              index < 0 ? "before the start" : "past the end");
}
