#include "rehearsal.h"

#include <stdlib.h>
#include <string.h>

#define PIECE 8

typedef struct {
    Range range;
    char bytes[PIECE];
} Kept;

__thread bool off_rehearses;
const char *off_made_up;

static struct {
    Kept *kept;
    size_t count, room;
    uintptr_t frame;
    uint64_t accesses;
    FILE *output, *nowhere;
} rehearsal;

void off_rehearsal_begin(uintptr_t frame)
{
    off_races_settle();
    off_variables_settle();
    off_rehearses = true;
    rehearsal.frame = frame;
    rehearsal.accesses = 0;
    if (!rehearsal.nowhere)
        rehearsal.nowhere = off_must_have(fopencookie(NULL, "w", (cookie_io_functions_t){0}));
    rehearsal.output = stdout;
    stdout = rehearsal.nowhere;
}

uint64_t off_rehearsal_end(void)
{
    while (rehearsal.count) {
        const Kept *kept = &rehearsal.kept[--rehearsal.count];
        memcpy((void *)kept->range.start, kept->bytes, kept->range.size);
    }
    stdout = rehearsal.output;
    off_rehearses = false;
    off_made_up = NULL;
    return rehearsal.accesses;
}

void off_rehearsal_keep(Range range)
{
    for (size_t at = 0; at < range.size; at += PIECE) {
        if (rehearsal.count == rehearsal.room) {
            rehearsal.room = 2 * rehearsal.room + 64;
            rehearsal.kept =
                off_must_have(reallocarray(rehearsal.kept, rehearsal.room, sizeof(Kept)));
        }
        Kept *kept = &rehearsal.kept[rehearsal.count++];
        kept->range = (Range){range.start + at, range.size - at < PIECE ? range.size - at : PIECE};
        memcpy(kept->bytes, (void *)kept->range.start, kept->range.size);
    }
}

void off_rehearsal_access(const Access *access, bool is_local)
{
    rehearsal.accesses++;
    if (access->kind == STORE && (!is_local || access->range.start > rehearsal.frame))
        off_rehearsal_keep(access->range);
}

void off_rehearsal_forget(Range freed)
{
    for (size_t i = 0; i < rehearsal.count; i++)
        if (ranges_overlap(rehearsal.kept[i].range, freed))
            rehearsal.kept[i].range.size = 0;
}
