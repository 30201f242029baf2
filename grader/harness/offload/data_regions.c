/* Structured data regions, whose end must undo what their clauses did. */
#include "device.h"

#include <stdlib.h>
#include <string.h>

typedef struct DataRegion {
    struct DataRegion *outer;
    Clauses clauses;
    uintptr_t site;
} DataRegion;

static __thread DataRegion *innermost;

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
