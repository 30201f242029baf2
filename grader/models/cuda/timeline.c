#include "models/cuda/timeline.h"

#include "models/cuda/cuda.h"

gboolean cuda_watch_timeline(Toolchain *toolchain, GError **error)
{
    (void)error;
    if (toolchain->placement != PLACEMENT_EMULATOR) {
        words_add(toolchain->checker_files, CUDA_HARNESS "timeline_gpu.c");
        return TRUE;
    }
    words_add(toolchain->checker_files, "harness/checkers/device_model.c",
              CUDA_HARNESS "timeline_emulated.c");
    toolchain_wrap(toolchain, "sl_note_copy sl_note_launch emu_work_begin emu_work_wait "
                              "emu_work_wait_for_all emu_host_wait_for "
                              "emu_note_host_reads_results");
    return TRUE;
}
