/* Numbers a program's doubts by their sites, so that a later run can repair the first few. */
#include "values.h"

static uintptr_t sites[SL_ALL_DOUBTS];
static unsigned count;

Doubt off_doubt_at(uintptr_t site)
{
    if (!sl_is_program)
        return (Doubt){.is_told = !*sl_status->finding.text};
    if (!off_has_hooks)
        return (Doubt){0};
    unsigned repaired = sl_options.repaired_doubts, place = 0;
    while (place < count && sites[place] != site)
        place++;
    bool is_new = place == count && count < SL_ALL_DOUBTS;
    if (is_new)
        sites[count++] = site;
    sl_status->doubts = count;
    return (Doubt){is_new && count == repaired, place < repaired || repaired == SL_ALL_DOUBTS};
}
