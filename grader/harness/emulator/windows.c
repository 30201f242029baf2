/* The windows of all sites. They close whenever what may be touched can have changed. */
#include "emulator.h"

#include <string.h>

Window emu_windows[WINDOW_COUNT];

static bool has_open_windows;

void emu_window_open(uintptr_t site, uintptr_t start, size_t size)
{
    if (emu_thread && emu_checks_races)
        return;
    *emu_window_of(site) = (Window){start, start + size};
    has_open_windows = true;
}

void emu_windows_close(void)
{
    if (has_open_windows)
        memset(emu_windows, 0, sizeof emu_windows);
    has_open_windows = false;
}
