/* Checks the host's own accesses against what the device has not finished, or not copied back. */
#include "host_memory.h"
#include "values.h"

#include <stdlib.h>
#include <string.h>

#define MOST_MARKS 128

typedef struct {
    Range range;
    HostState state;
    uintptr_t site;
    const char *name;
    uint32_t time;
    int queue;
    bool was_parallel;   /* the region that left it */
    char *before, *lost; /* the host's bytes, without and with the device's changes; or NULL */
} Mark;

static Mark marks[MOST_MARKS];
static int count;
static __thread bool has_marked_its_stack;

static void remove_mark(int index)
{
    off_watch(marks[index].range, -1);
    free(marks[index].before);
    free(marks[index].lost);
    memmove(&marks[index], &marks[index + 1], (size_t)(--count - index) * sizeof *marks);
}

static bool is_in_flight(const Mark *mark)
{
    return mark->state == BEING_SENT || mark->state == ARRIVING;
}

void off_host_mark(Range range, HostState state, uintptr_t site, const char *name, char *lost)
{
    for (int i = count; i-- > 0;)
        if (marks[i].state == state && marks[i].queue == off_queue &&
            range_holds(range, marks[i].range.start, marks[i].range.size))
            remove_mark(i);
    if (count == MOST_MARKS)
        remove_mark(0);
    Mark *mark = &marks[count++];
    *mark = (Mark){range, state, site, name, off_now, off_queue, .lost = lost};
    mark->was_parallel = off_launch.gangs > 1 || off_launch.most_threads > 1;
    if (lost)
        mark->before = memcpy(off_must_have(malloc(range.size)), (void *)range.start, range.size);
    has_marked_its_stack |= lost && range_holds(off_host_stack(), range.start, 1);
    off_watch(range, 1);
}

/* `reader` is the site at which the host needs it, or 0. */
static void tell_lost_result(const Mark *mark, uintptr_t reader)
{
    if (mark->state == LEFT_ON_DEVICE) {
        sl_advise("Copy it back where its outermost mapping ends: with `copy` or `copyout` in "
                  "OpenACC, and `tofrom` or `from` in OpenMP. A clause on a region inside copies "
                  "nothing, as the data is present already. If you swap pointers, name the output "
                  "itself: a clause keeps the array that it began with.");
        sl_doubt(CAUSE_NOT_COPIED_BACK, mark->site,
                 "the device changed %s%s @1 maps, and the host needs it%s, but it was never "
                 "copied back.",
                 off_quoted(mark->name, "data"), mark->name ? ", which" : " that",
                 reader ? " at @2" : "");
        sl_status->finding.sites[1] = reader ? reader : sl_status->finding.sites[1];
        return;
    }
    if (mark->state == MOVED_IN_A_COPY)
        sl_advise("Change or swap the pointers on the host, between two regions.");
    else
        sl_advise("To combine values in `%s`, give it a reduction clause, and map it in both "
                  "directions.",
                  mark->name);
    sl_doubt(CAUSE_NOT_COPIED_BACK, mark->site,
             "@1 changes only the device's own copy of `%s`, as a scalar is passed to a region by "
             "value. The host then uses the old value.",
             mark->name);
}

/* The host may have written there unseen, so only bytes that are still as they were count. */
static void doubt_lost_result(const Mark *mark, Range read, uintptr_t reader)
{
    if (!mark->lost) {
        if (off_doubt_at(mark->site).is_told)
            tell_lost_result(mark, 0);
        return;
    }
    const size_t word = 4;
    size_t start = read.start - mark->range.start;
    for (size_t at = start; at < start + read.size; at += word) {
        size_t size = start + read.size - at < word ? start + read.size - at : word;
        char *host = (char *)mark->range.start + at;
        if (memcmp(mark->lost + at, host, size) == 0 || memcmp(mark->before + at, host, size) != 0)
            continue;
        Doubt doubt = off_doubt_at(mark->site);
        if (doubt.is_told)
            tell_lost_result(mark, reader);
        if (!doubt.is_repaired)
            return;
        memcpy(host, mark->lost + at, size);
    }
}

void off_host_forget_losses(Range range)
{
    for (int i = count; i-- > 0;) {
        const Mark *mark = &marks[i];
        if (is_in_flight(mark) || !ranges_overlap(mark->range, range))
            continue;
        Range common = ranges_common(mark->range, range);
        size_t at = common.start - mark->range.start;
        if (mark->lost && common.size < mark->range.size)
            memcpy(mark->lost + at, mark->before + at, common.size);
        else
            remove_mark(i);
    }
}

void off_host_leave_frame(uintptr_t top)
{
    if (!has_marked_its_stack)
        return;
    ENTER_DEVICE;
    has_marked_its_stack = false;
    for (int i = count; i-- > 0;) {
        if (!marks[i].lost || !range_holds(off_host_stack(), marks[i].range.start, 1))
            continue;
        if (marks[i].range.start < top)
            remove_mark(i);
        else
            has_marked_its_stack = true;
    }
}

void off_host_check_copy(const Access *access)
{
    if (access->kind == STORE)
        off_host_forget_losses(access->range);
    for (int i = count; i-- > 0;) {
        const Mark *mark = &marks[i];
        if (!ranges_overlap(mark->range, access->range))
            continue;
        if (!is_in_flight(mark)) {
            if (access->kind == LOAD)
                doubt_lost_result(mark, ranges_common(mark->range, access->range), access->site);
        } else if (mark->time <= off_progress[0].seen[mark->queue]) {
            remove_mark(i);
        } else if (!off_was_awaited(mark->time, mark->queue) &&
                   (mark->state == ARRIVING || access->kind == STORE)) {
            off_stop_missing_wait(access, mark->site, mark->state == ARRIVING);
        }
    }
}

void off_host_check(const Access *access)
{
    const Block *block = off_block_near(access->range.start);
    if (block && block->allocation) {
        sl_advise("Use that pointer only inside a compute region, or copy the data to the host.");
        sl_refuse(CAUSE_HOST_POINTER, access->site, 0,
                  "at @1, the host %s the device's memory, which it cannot reach.",
                  off_verb(access->kind));
    }
    off_host_check_copy(access);
    Mapping *mapping = off_mapping_at(access->range);
    if (mapping)
        off_values_on_host(mapping, access);
}

void off_host_free(Range range, uintptr_t site)
{
    off_host_check_copy(&(Access){range, site, .kind = STORE});
    Mapping *mapping = off_mapping_at(range);
    if (mapping)
        mapping->freed_at = site;
    if (mapping && mapping->is_permanent && mapping->block->allocation)
        off_mapping_remove(mapping);
}

static void doubt_private_updates(const Mark *mark)
{
    off_advise_on_updates(mark->name);
    sl_doubt(CAUSE_DATA_RACE, mark->site,
             "@1 updates `%s` for the next iteration, but each thread has a copy of its own, and "
             "all copies start from the same value.",
             mark->name);
}

void off_host_return(void)
{
    for (int i = 0; i < count; i++) {
        const Mark *mark = &marks[i];
        if (mark->state == ARRIVING && !off_was_awaited(mark->time, mark->queue)) {
            off_advise_on_waits();
            sl_refuse(CAUSE_MISSING_WAIT, mark->site, 0,
                      "the function returns while the asynchronous copy at @1 may still be "
                      "bringing results to the host.");
        }
        if (mark->state == LEFT_ON_DEVICE && sl_is_callers_array &&
            sl_is_callers_array((void *)mark->range.start))
            tell_lost_result(mark, 0);
    }
    for (int i = 0; i < count; i++)
        if (marks[i].state == CHANGED_IN_A_COPY && marks[i].was_parallel)
            doubt_private_updates(&marks[i]);
    while (count)
        remove_mark(count - 1);
}
