/* gfortran's run-time library. It allocates the results of functions such as reshape(), and it
 * reads and writes the variables that an I/O statement lists. */
#include "threads.h"

#include "checkers/imports.h"

__attribute__((constructor(101))) static void divert_library(void)
{
    sl_divert_imports("_gfortran_st_write", sl_library_allocator);
}

/* The library's name says what happens to the file, which is the opposite for the variable. */
#define TRANSFER(name, size, access)                                                               \
    void _gfortran_transfer_##name(void *statement, void *variable, size bytes);                   \
    void sl_diverted__gfortran_transfer_##name(void *statement, void *variable, size bytes)        \
    {                                                                                              \
        sl_access(variable, (size_t)bytes, access, CALLER);                                        \
        _gfortran_transfer_##name(statement, variable, bytes);                                     \
    }
#define TRANSFERS(type, size)                                                                      \
    TRANSFER(type, size, ACCESS_WRITE) TRANSFER(type##_write, size, ACCESS_READ)

TRANSFERS(integer, int)
TRANSFERS(real, int)
TRANSFERS(logical, int)
TRANSFERS(character, size_t)

/* The start of what the compiler tells libgfortran 5 about an I/O statement. */
typedef struct {
    int32_t flags, unit;
    uintptr_t others[8];
    const void *array_of_strings;
    uintptr_t format_and_advance[4];
    const char *string;
    size_t length;
} Statement;

#define HAS_INTERNAL_UNIT (1 << 14)

void _gfortran_st_write(Statement *statement);

void sl_diverted__gfortran_st_write(Statement *statement)
{
    if ((statement->flags & HAS_INTERNAL_UNIT) && !statement->array_of_strings)
        sl_access(statement->string, statement->length, ACCESS_WRITE, CALLER);
    _gfortran_st_write(statement);
}
