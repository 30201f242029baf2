#include "models/openmp/timeline.h"

#include "machine/compilers.h"

gboolean openmp_watch_timeline(Toolchain *toolchain, GError **error)
{
    if (!tool_is_gcc(toolchain->main->compile->items[0]))
        return fail(error, ERROR_UNAVAILABLE, "OpenMP's threads are followed only with GCC.");
    words_add(toolchain->checker_files, "models/openmp/harness/timeline.c");
    toolchain_wrap(
        toolchain,
        "GOMP_parallel GOMP_parallel_sections GOMP_parallel_loop_dynamic GOMP_parallel_loop_guided "
        "GOMP_parallel_loop_nonmonotonic_dynamic GOMP_parallel_loop_nonmonotonic_guided "
        "GOMP_parallel_loop_runtime GOMP_parallel_loop_nonmonotonic_runtime "
        "GOMP_parallel_loop_maybe_nonmonotonic_runtime GOMP_task GOMP_taskloop GOMP_taskloop_ull "
        "GOMP_barrier GOMP_loop_end GOMP_sections_end GOMP_taskwait GOMP_taskgroup_end "
        "GOMP_ordered_start GOMP_atomic_start GOMP_critical_start GOMP_critical_name_start "
        "omp_set_lock omp_set_nest_lock");
    return TRUE;
}
