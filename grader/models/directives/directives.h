/* What OpenACC and OpenMP offload have in common. */
#pragma once

#include "compile/toolchain.h"
#include "judge/costs/device_costs.h"
#include "models/directives/construct.h"

/* The two differ only in these, which are a Model's `details`. The files are paths within grader/.
 */
typedef struct {
    const char *variable; /* that may name the compiler */
    const char *gcc_flag;
    const char *nvc_flag;
    gboolean clang_has_it;
    const char *probe;
    const char *runtime_file;
    const char *watch_file; /* for GCC, with the functions that it wraps */
    const char *wrapped;
    const char *offloads; /* a pattern of the functions that other compilers call to offload */
    const char *uncounted_copies; /* patterns of the functions that move data unwatched */
    const char *on_gpu;           /* a variable that forbids falling back to the host */
    const char *on_host;
    const DeviceTerms *terms;

    /* For the emulated device. The lists are separated by spaces. */
    const Dialect *dialect;
    const char *marks_function; /* the directive that has one compiled for the device */
    const char *emulator_files;
    const char *diverted; /* the functions that those files stand in for, and DIVERTED_BY_BOTH */
} Directives;

#define DIVERTED_BY_BOTH                                                                           \
    "memcpy memmove memset memcmp fwrite malloc calloc realloc free _Znwm _Znam _ZdlPv _ZdaPv "    \
    "_ZdlPvm _ZdaPvm _gfortran_transfer_integer_write _gfortran_transfer_logical_write "           \
    "_gfortran_transfer_real_write _gfortran_transfer_complex_write "                              \
    "_gfortran_transfer_array_write "

gboolean directives_equip(Toolchain *toolchain, Machine *machine, GError **error);

WithoutGpu directives_without_gpu(const Task *task);
