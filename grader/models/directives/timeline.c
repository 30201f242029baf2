#include "models/directives/timeline.h"

gboolean directives_watch_timeline(Toolchain *toolchain, GError **error)
{
    if (toolchain->placement != PLACEMENT_EMULATOR)
        return fail(error, ERROR_UNAVAILABLE,
                    "directives are not followed on a GPU. `--emulate` gives a modelled one.");
    words_add(toolchain->checker_files, "harness/checkers/device_model.c",
              "models/directives/harness/timeline.c");
    toolchain_wrap(toolchain, "sl_note_copy sl_note_launch");
    return TRUE;
}
