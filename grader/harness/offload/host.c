/* Checks the host's own accesses against what the device has not finished, or not copied back. */
#include "device.h"

#include <string.h>

#define MOST_MARKS 128

typedef struct {
    Range range;
    HostState state;
    uintptr_t site;
    const char *name;
    uint32_t time;
    int queue;
    bool was_parallel; /* the region that left it */
} Mark;

static Mark marks[MOST_MARKS];
static int count;

static void remove_mark(int index)
{
    memmove(&marks[index], &marks[index + 1], (size_t)(--count - index) * sizeof *marks);
}

static bool is_in_flight(const Mark *mark)
{
    return mark->state == BEING_SENT || mark->state == ARRIVING;
}

void off_host_mark(Range range, HostState state, uintptr_t site, const char *name)
{
    for (int i = count; i-- > 0;)
        if (marks[i].state == state && marks[i].queue == off_queue &&
            range_holds(range, marks[i].range.start, marks[i].range.size))
            remove_mark(i);
    if (count == MOST_MARKS)
        remove_mark(0);
    marks[count++] = (Mark){range,
                            state,
                            site,
                            name,
                            off_now,
                            off_queue,
                            off_launch.gangs > 1 || off_launch.most_threads > 1};
}

static void doubt_lost_result(const Mark *mark)
{
    if (mark->state == LEFT_ON_DEVICE) {
        sl_advise("Copy it back where its outermost mapping ends: with `copy` or `copyout` in "
                  "OpenACC, and `tofrom` or `from` in OpenMP. A clause on a region inside copies "
                  "nothing, as the data is present already. If you swap pointers, name the output "
                  "itself: a clause keeps the array that it began with.");
        sl_doubt(CAUSE_NOT_COPIED_BACK, mark->site,
                 "the device changed data that @1 maps, and the host needs it, but it was never "
                 "copied back.");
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

void off_host_check_copy(const Access *access)
{
    for (int i = count; i-- > 0;) {
        const Mark *mark = &marks[i];
        if (!ranges_overlap(mark->range, access->range))
            continue;
        if (!is_in_flight(mark) && access->kind == LOAD)
            doubt_lost_result(mark);
        else if (!is_in_flight(mark) || mark->time <= off_progress[0].seen[mark->queue])
            remove_mark(i);
        else if (!off_was_awaited(mark->time, mark->queue) &&
                 (mark->state == ARRIVING || access->kind == STORE))
            off_stop_missing_wait(access, mark->site, mark->state == ARRIVING);
    }
}

static void check_mapped(Mapping *mapping, const Access *access)
{
    const size_t word = 4;
    if (!mapping->block->allocation ||
        !range_holds(mapping->host, access->range.start, access->range.size))
        return;
    uintptr_t device = mapping->device + (access->range.start - mapping->host.start);
    size_t step = access->range.size < word ? 1 : word;
    for (size_t at = 0; at + step <= access->range.size; at += step) {
        uint8_t *freshness = off_freshness(mapping->block, (Range){device + at, step});
        if (access->kind == STORE) {
            *freshness = NEWER_ON_HOST;
        } else if (*freshness == NEWER_ON_DEVICE) {
            sl_advise("Read it after the data region has ended, or fetch it first with an update "
                      "directive. Or, if this line belongs on the device, put it in a compute "
                      "region: in OpenMP, that takes the word `target`.");
            sl_doubt(CAUSE_NOT_COPIED_BACK, access->site,
                     "at @1, the host reads its own old copy of data that the device has changed.");
            return;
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
        check_mapped(mapping, access);
}

void off_host_free(Range range, uintptr_t site)
{
    off_host_check_copy(&(Access){range, site, .kind = STORE});
    Mapping *mapping = off_mapping_at(range);
    if (mapping)
        mapping->host_was_freed = true;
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
            sl_advise("%s", off_wait_advice);
            sl_refuse(CAUSE_MISSING_WAIT, mark->site, 0,
                      "the function returns while the asynchronous copy at @1 may still be "
                      "bringing results to the host.");
        }
        if (mark->state == LEFT_ON_DEVICE && sl_is_callers_array &&
            sl_is_callers_array((void *)mark->range.start))
            doubt_lost_result(mark);
    }
    for (int i = 0; i < count; i++)
        if (marks[i].state == CHANGED_IN_A_COPY && marks[i].was_parallel)
            doubt_private_updates(&marks[i]);
    count = 0;
}
