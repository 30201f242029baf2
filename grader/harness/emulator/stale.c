/*
 * Without a fence, another block may see a thread's flag before the volatile data that it wrote
 * first. The data may also be a flag itself, which its reader polls, so this is not always a fault.
 * The emulator therefore does what a GPU may do: the first such read gets the old value.
 *
 * In a whole program, that is a finding if the reader has seen the flag and never looks again.
 */
#include "program.h"

#include <string.h>

#define REMEMBERED_STORES 4093

typedef struct {
    uintptr_t address, site;
    size_t size;
    uint64_t hidden; /* the old value; or the new one, while the old is shown */
    uint32_t time;
    uintptr_t overtaken_by; /* another flag that its block has changed since, or 0 */
    int thread;
    bool is_first; /* to its place in this launch */
} Store;

static Store stores[REMEMBERED_STORES], *latest, *shown;
static Store misread[MOST_THREADS]; /* with the time of the read */

static void swap_value(Store *store)
{
    uint64_t present = 0;
    memcpy(&present, (void *)store->address, store->size);
    memcpy((void *)store->address, &store->hidden, store->size);
    store->hidden = present;
}

static void note_signal(Store *store, const Access *access)
{
    if (latest && latest->time >= emu_clock.block && latest->address != access->address)
        latest->overtaken_by = access->address;
    if (access->kind == STORE && access->size <= sizeof store->hidden) {
        bool is_first = store->address != access->address || store->time < emu_clock.launch;
        *store = (Store){
            access->address,          access->site,        access->size, .time = emu_clock.now,
            .thread = emu_thread->id, .is_first = is_first};
        memcpy(&store->hidden, (void *)access->address, access->size);
        latest = store;
    } else if (store->address == access->address) {
        store->time = 0;
    }
}

static bool lacks_fence(const Store *store)
{
    if (store->time < emu_clock.block)
        return store->time >= emu_clock.launch && !emu_was_fenced(store->time);
    return emu_is_whole_program && !emu_is_ordered(store->time, store->thread, true);
}

void emu_stale_check(const Access *access)
{
    Store *store = &stores[access->address / 4 % REMEMBERED_STORES];
    if (misread[emu_thread->id].address == access->address)
        misread[emu_thread->id].time = 0;
    if (access->kind != LOAD) {
        note_signal(store, access);
    } else if (store->address == access->address && store->overtaken_by && lacks_fence(store)) {
        swap_value(store);
        store->time = 0;
        shown = store;
    }
}

static void doubt(const Store *store)
{
    sl_advise("Call __threadfence() after a block has stored its result, and before it sets the "
              "flag or takes the ticket. Volatile does not order two stores.");
    sl_doubt(CAUSE_DATA_RACE, store->site,
             "no fence follows the store at @1, so another thread may see the signal after it "
             "first. Here, %s read the old value.",
             emu_name_running_thread().text);
}

void emu_stale_end(const Access *next)
{
    Store *store = shown;
    if (!store)
        return;
    shown = NULL;
    swap_value(store);
    bool is_polled = next && next->address == store->address;
    if (is_polled || memcmp(&store->hidden, (void *)store->address, store->size) == 0)
        return;
    doubt(store);
    if (store->is_first && emu_has_looked_at(store->overtaken_by)) {
        misread[emu_thread->id] = *store;
        misread[emu_thread->id].time = emu_clock.now;
    }
}

void emu_stale_end_thread(void)
{
    if (misread[emu_thread->id].time < emu_clock.block)
        return;
    *sl_status->finding.text = '\0';
    doubt(&misread[emu_thread->id]);
    emu_program_confirm_doubt();
}
