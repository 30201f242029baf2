#include "models/opencl/timeline.h"

gboolean opencl_watch_timeline(Toolchain *toolchain, GError **error)
{
    (void)error;
    words_add(toolchain->checker_files, "models/opencl/harness/timeline.c");
    words_add(toolchain->libraries, "-ldl");
    return TRUE;
}
