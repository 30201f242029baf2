/*
 * Without a fence, another block may see a thread's flag before the volatile data that it wrote
 * first. The data may also be a flag itself, which its reader polls, so this is not always a fault.
 * The emulator therefore does what a GPU may do: the first such read gets the old value.
 */
#include "emulator.h"

#include <string.h>

#define REMEMBERED_STORES 4093

typedef struct {
    uintptr_t address, site;
    size_t size;
    uint64_t hidden; /* the old value; or the new one, while the old is shown */
    uint32_t time;
    bool is_overtaken; /* its block has since changed another flag */
} Store;

static Store stores[REMEMBERED_STORES], *latest, *shown;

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
        latest->is_overtaken = true;
    if (access->kind == STORE && access->size <= sizeof store->hidden) {
        *store = (Store){access->address, access->site, access->size, .time = emu_clock.now};
        memcpy(&store->hidden, (void *)access->address, access->size);
        latest = store;
    } else if (store->address == access->address) {
        store->time = 0;
    }
}

void emu_stale_check(const Access *access)
{
    Store *store = &stores[access->address / 4 % REMEMBERED_STORES];
    if (access->kind != LOAD) {
        note_signal(store, access);
    } else if (store->address == access->address && store->is_overtaken &&
               store->time >= emu_clock.launch && store->time < emu_clock.block &&
               !emu_was_fenced(store->time)) {
        swap_value(store);
        store->time = 0;
        shown = store;
    }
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
    sl_advise("Call __threadfence() after a block has stored its result, and before it sets the "
              "flag or takes the ticket. Volatile does not order two stores.");
    sl_doubt(CAUSE_DATA_RACE, store->site,
             "no fence follows the store at @1, so another block may see the signal after it "
             "first. Here, %s read the old value.",
             emu_name_running_thread().text);
}
