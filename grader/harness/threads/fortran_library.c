/* gfortran's run-time library. It allocates the results of functions such as reshape(), and it
 * reads and writes the variables that an I/O statement lists. */
#include "threads.h"

#include "checkers/imports.h"

__attribute__((constructor(101))) static void divert_library(void)
{
    sl_divert_imports("_gfortran_st_write", sl_library_allocator);
}

/* The library's name says what happens to the file, which is the opposite for the variable. */
#define TRANSFER(name, access)                                                                     \
    void _gfortran_transfer_##name(void *statement, void *variable, int bytes);                    \
    void sl_diverted__gfortran_transfer_##name(void *statement, void *variable, int bytes)         \
    {                                                                                              \
        sl_access(variable, (size_t)bytes, access, CALLER);                                        \
        _gfortran_transfer_##name(statement, variable, bytes);                                     \
    }
#define TRANSFERS(type) TRANSFER(type, ACCESS_WRITE) TRANSFER(type##_write, ACCESS_READ)

TRANSFERS(integer)
TRANSFERS(real)
TRANSFERS(logical)
