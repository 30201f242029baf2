/*
 * Brings Fortran's calls to the watches. A library's Fortran bindings convert the arguments and
 * call its C functions, but often by their PMPI_ names, which would pass the watches by. With
 * those diverted, mpif.h, `use mpi` and `use mpi_f08` are all watched as C is.
 */
#include "checkers/imports.h"
#include "watch_mpi.h"

#include <string.h>

/* Where the thread checker is linked, it comes before the watch. */
static void *watch_for(const char *imported)
{
    const char *name = imported + (*imported == 'P');
    if (strncmp(name, "MPI_", strlen("MPI_")) != 0)
        return NULL;
    return sl_own_function("sl_diverted_", name) ?: sl_own_function("", name);
}

__attribute__((constructor(101))) static void divert_bindings(void)
{
    sl_divert_imports("mpi_init_", watch_for);
    sl_divert_imports("mpi_init_f08_", watch_for);
}

/* Nothing reads the site of a plain, timed call, and the search takes longer than a message. */
uintptr_t sl_mpi_fortran_site(uintptr_t site)
{
    return sl_is_in_executable(site) || (sl_options.timed && !sl_options.records_timeline)
               ? site
               : sl_call_from_executable(site);
}
