/* The names of the data in a whole program's clauses, which GCC's lists lack. */
#include "device.h"

#define MOST_NAMES 64

static __thread struct {
    const char *name;
    uintptr_t start;
} named[MOST_NAMES];
static __thread unsigned count;

void emu_name(const char *name, const volatile void *start)
{
    named[count % MOST_NAMES].name = name;
    named[count++ % MOST_NAMES].start = (uintptr_t)start;
}

ALSO_FOR_FORTRAN(emu_name);

const char *off_name_in_clauses(uintptr_t host)
{
    for (unsigned i = 0; i < count && i < MOST_NAMES; i++)
        if (named[i].start == host)
            return named[i].name;
    return NULL;
}

void off_forget_names(void)
{
    count = 0;
}

const char *off_quoted(const char *name, const char *otherwise)
{
    static char text[64];
    snprintf(text, sizeof text, "`%.60s`", name ? name : "");
    return name ? text : otherwise;
}
