/* Does what GCC's lists of data clauses ask for, as its runtime does on a GPU. */
#include "device.h"

#include <stdlib.h>
#include <string.h>

#define DIRECTIONS (MAP_TO | MAP_FROM)

typedef enum { HOLD, LOOK_UP, RELEASE, POINT, USE_DEVICE, GROUP, COPY_PRIVATELY, IGNORE } Action;

typedef struct {
    Action action;
    Range host;
    int directions;
    bool always, must_be_present, may_be_partly_present, is_final;
} Clause;

typedef struct DataRegion {
    struct DataRegion *outer;
    Clauses clauses;
    uintptr_t site;
} DataRegion;

static __thread DataRegion *innermost;

/* The latest array sections that had a length of 0. */
#define REMEMBERED_SECTIONS 8
static struct {
    uintptr_t start, site;
} empty_sections[REMEMBERED_SECTIONS];

static Action action_of(int kind)
{
    switch (kind & ~MAP_FORCE) {
    case MAP_POINTER:
    case MAP_POINTER_SET:
    case MAP_PRESENT:
    case MAP_DEVICE_POINTER:
    case MAP_DEVICE_RESIDENT:
        return HOLD;
    case MAP_IF_PRESENT:
    case MAP_EMPTY_SECTION:
        return LOOK_UP;
    case MAP_DELETE:
    case MAP_RELEASE:
    case MAP_DELETE_EMPTY:
        return RELEASE;
    case MAP_ALWAYS_POINTER:
    case MAP_POINTER_TO_EMPTY:
    case MAP_ATTACH:
    case MAP_ATTACH_EMPTY:
        return POINT;
    case MAP_USE_DEVICE:
    case MAP_USE_DEVICE_IF_PRESENT:
        return USE_DEVICE;
    case MAP_STRUCT:
        return GROUP;
    case MAP_FIRSTPRIVATE:
        return COPY_PRIVATELY;
    case MAP_FIRSTPRIVATE_VALUE:
    case MAP_LINK:
    case MAP_DETACH:
        return IGNORE;
    default:
        sl_abort(SL_FAULT_UNSUPPORTED, "a kind of data clause that this GCC uses (%d)", kind);
    }
}

static Clause clause_at(const Clauses *clauses, size_t index)
{
    int kind = clauses->kinds[index] & 0xff;
    int family = kind & ~(DIRECTIONS | MAP_FORCE);
    Clause clause = {.host = {(uintptr_t)clauses->addresses[index], clauses->sizes[index]}};
    if (family == MAP_ALLOC || family == MAP_IMPLICIT ||
        (family == MAP_ALWAYS && (kind & DIRECTIONS))) {
        clause.directions = kind & DIRECTIONS;
        clause.always = family == MAP_ALWAYS;
        clause.may_be_partly_present = family == MAP_IMPLICIT;
        clause.is_final = kind == (MAP_FORCE | MAP_FROM);
    } else {
        clause.action = action_of(kind);
        clause.must_be_present = kind == MAP_PRESENT;
        clause.is_final = kind == MAP_DELETE || kind == MAP_DELETE_EMPTY;
        if (kind == MAP_POINTER || kind == MAP_POINTER_SET || kind == MAP_DEVICE_POINTER)
            clause.directions = MAP_TO;
        /* A pointer's size is the offset of the section that it points to. */
        if (kind == MAP_POINTER)
            clause.host.size = sizeof(void *);
    }
    if (clause.action == HOLD && (!clause.host.size || !clause.host.start))
        clause.action = LOOK_UP;
    return clause;
}

static uintptr_t on_device(const Mapping *mapping, uintptr_t host)
{
    return mapping->device + (host - mapping->host.start);
}

static void refuse_absent(const Clause *clause)
{
    if (off_may_be_declared(clause->host.start))
        return;
    sl_refuse(CAUSE_NOT_MAPPED, off_directive, 0,
              "@1 needs %zu bytes to be present on the device, but no data region or `enter data` "
              "has put them there. On a GPU, that stops the program.",
              clause->host.size);
}

static Mapping *whole_mapping(const Clause *clause)
{
    if (clause->host.size > PTRDIFF_MAX)
        sl_refuse(CAUSE_OUT_OF_BOUNDS, off_directive, 0,
                  "an array section at @1 has a negative length.");
    Mapping *mapping = off_mapping_at(clause->host);
    if (!mapping || clause->may_be_partly_present ||
        range_holds(mapping->host, clause->host.start, clause->host.size))
        return mapping;
    sl_advise("Map the whole array first, and keep later sections inside it. A section is "
              "[start:length], counted in elements.");
    sl_refuse(CAUSE_NOT_MAPPED, off_directive, mapping->site,
              "@1 names %zu bytes that are only partly on the device: they overlap the %zu bytes "
              "that @2 maps. On a GPU, that stops the program.",
              clause->host.size, mapping->host.size);
}

static void hold(const Clause *clause, Lifetime lifetime, uint32_t began)
{
    Mapping *mapping = whole_mapping(clause);
    if (!mapping && clause->must_be_present)
        refuse_absent(clause);
    if (!mapping)
        mapping = off_mapping_new(clause->host);
    mapping->references[lifetime]++;
    if ((clause->directions & MAP_TO) && (clause->always || mapping->made_at >= began) &&
        range_holds(mapping->host, clause->host.start, clause->host.size))
        off_copy_to_device(on_device(mapping, clause->host.start), clause->host);
}

/* The members of a structure that follow `index` share one mapping. */
static void map_members(const Clauses *clauses, size_t index)
{
    Range first = clause_at(clauses, index + 1).host;
    Range last = clause_at(clauses, index + clauses->sizes[index]).host;
    Range all = {first.start, last.start + last.size - first.start};
    if (all.size && !off_mapping_at(all))
        off_mapping_new(all);
}

/* Data that is not mapped keeps the host's address, which is a fault only if it is used. */
static void *address_for_region(const Clauses *clauses, size_t index)
{
    Clause clause = clause_at(clauses, index);
    if (clause.action == IGNORE)
        return clauses->addresses[index];
    if (clause.action == COPY_PRIVATELY) {
        void *copy = (void *)off_block_new(clause.host.size)->range.start;
        return memcpy(copy, clauses->addresses[index], clause.host.size);
    }
    Range key = clause.action == GROUP  ? clause_at(clauses, index + 1).host
                : clause.action == HOLD ? clause.host
                                        : (Range){clause.host.start, 0};
    const Mapping *mapping = off_mapping_at(key);
    return mapping ? (void *)on_device(mapping, clause.host.start) : clauses->addresses[index];
}

uintptr_t off_empty_section_at(uintptr_t host)
{
    for (int i = 0; i < REMEMBERED_SECTIONS; i++)
        if (empty_sections[i].start == host)
            return empty_sections[i].site;
    return 0;
}

/* A region also lists each pointer that no clause names as an empty section. */
static void note_if_empty(const Clauses *clauses, size_t index, bool is_region)
{
    static unsigned noted;
    int kind = clauses->kinds[index] & 0xff;
    if (clauses->sizes[index] || kind == MAP_IF_PRESENT || (is_region && kind == MAP_EMPTY_SECTION))
        return;
    empty_sections[noted % REMEMBERED_SECTIONS].start = (uintptr_t)clauses->addresses[index];
    empty_sections[noted++ % REMEMBERED_SECTIONS].site = off_directive;
}

void off_map(const Clauses *clauses, Lifetime lifetime, void **device_addresses)
{
    uint32_t began = off_tick();
    for (size_t i = 0; i < clauses->count; i++) {
        Clause clause = clause_at(clauses, i);
        if (clause.action == GROUP)
            map_members(clauses, i);
        else if (clause.action == HOLD)
            hold(&clause, lifetime, began);
        else if (clause.action == LOOK_UP)
            note_if_empty(clauses, i, device_addresses != NULL);
    }
    for (size_t i = 0; i < clauses->count; i++) {
        Action action = clause_at(clauses, i).action;
        if (action == POINT || (clauses->kinds[i] & 0xff) == MAP_POINTER)
            off_attach(clauses->addresses[i], clauses->sizes[i]);
        if (action == USE_DEVICE)
            clauses->addresses[i] = address_for_region(clauses, i);
        if (device_addresses)
            device_addresses[i] = address_for_region(clauses, i);
    }
}

static bool is_unused(const Mapping *mapping)
{
    return !mapping->references[STRUCTURED] && !mapping->references[DYNAMIC] &&
           !mapping->borrows_block;
}

/* Two clauses may name the same data, so all counts fall before anything is copied or removed. */
void off_unmap(const Clauses *clauses, Lifetime lifetime)
{
    enum { COUNT_DOWN, COPY_BACK, REMOVE };
    for (int step = COUNT_DOWN; step <= REMOVE; step++) {
        for (size_t i = 0; i < clauses->count; i++) {
            Clause clause = clause_at(clauses, i);
            bool releases = clause.action == HOLD || clause.action == RELEASE;
            Mapping *mapping = releases ? off_mapping_at(clause.host) : NULL;
            if (!mapping)
                continue;
            unsigned *references = &mapping->references[lifetime];
            if (step == COUNT_DOWN && *references)
                *references = clause.is_final && lifetime == DYNAMIC ? 0 : *references - 1;
            if (step == COPY_BACK && (clause.directions & MAP_FROM) &&
                (clause.always || is_unused(mapping)))
                off_copy_to_host(on_device(whole_mapping(&clause), clause.host.start), clause.host);
            if (step == REMOVE && is_unused(mapping))
                off_mapping_remove(mapping);
        }
    }
}

void off_free_private_copies(const Clauses *clauses, void **device_addresses)
{
    for (size_t i = 0; i < clauses->count; i++)
        if (clause_at(clauses, i).action == COPY_PRIVATELY)
            off_block_free(off_block_near((uintptr_t)device_addresses[i]));
}

void off_update(const Clauses *clauses)
{
    for (size_t i = 0; i < clauses->count; i++) {
        Clause clause = clause_at(clauses, i);
        if (clause.action != HOLD || (clauses->kinds[i] & 0xff) == MAP_POINTER)
            continue;
        const Mapping *mapping = whole_mapping(&clause);
        if (!mapping && (clauses->kinds[i] & MAP_FORCE))
            refuse_absent(&clause);
        if (clause.directions & MAP_TO)
            off_declared_note_sent(clause.host);
        if (mapping && (clause.directions & MAP_TO))
            off_copy_to_device(on_device(mapping, clause.host.start), clause.host);
        if (mapping && (clause.directions & MAP_FROM))
            off_copy_to_host(on_device(mapping, clause.host.start), clause.host);
    }
}

static void *duplicate(const void *items, size_t count, size_t size)
{
    void *copy = off_must_have(calloc(count + 1, size));
    return count ? memcpy(copy, items, count * size) : copy;
}

void off_data_begin(const Clauses *clauses, Lifetime lifetime)
{
    size_t count = clauses->count;
    DataRegion region = {innermost,
                         {count, duplicate(clauses->addresses, count, sizeof(void *)),
                          duplicate(clauses->sizes, count, sizeof(size_t)),
                          duplicate(clauses->kinds, count, sizeof(short))},
                         off_directive};
    innermost = duplicate(&region, 1, sizeof region);
    off_work_begin(0);
    off_map(clauses, lifetime, NULL);
    off_work_end();
}

void off_data_end(Lifetime lifetime)
{
    DataRegion *region = innermost;
    innermost = region->outer;
    off_directive = region->site;
    off_work_begin(0);
    off_unmap(&region->clauses, lifetime);
    off_work_end();
    free(region->clauses.addresses);
    free(region->clauses.sizes);
    free(region->clauses.kinds);
    free(region);
}
