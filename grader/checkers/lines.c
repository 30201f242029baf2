#include "checkers/lines.h"

#include "base/text.h"
#include "machine/binutils.h"
#include "run/process.h"

#include <stdlib.h>

/* One line for each function, with the innermost first. */
static char *places_of(const char *program, const Words *addresses)
{
    if (addresses->count == 0)
        return NULL;
    g_autoptr(Words) argv = words_of("addr2line", "--inlines", "--functions", "--pretty-print",
                                     "--basenames", "-e", program);
    words_extend(binutils_newest(argv), addresses);
    return process_output(&(Command){.argv = argv}, "look up a line", NULL);
}

static Words *call_before(guint64 site)
{
    return site ? words_addf(words_new(), "%" G_GINT64_MODIFIER "x", site - 1) : words_new();
}

Location location_at_addresses(const char *program, const Words *addresses, const Sources *sources)
{
    g_autofree char *places = places_of(program, addresses);
    /* nvcc launches through stubs that claim the kernel's own line: the launch is their caller. */
    const char *stub = places ? g_strrstr(places, "__device_stub") : NULL;
    g_autofree char *callers = stub ? text_match(stub, "\\A.*\n.*\n((?s).*)", 1) : NULL;
    return places ? location_in_report(callers ? callers : places, sources) : (Location){0};
}

Location location_of_return(const char *program, guint64 site, const Sources *sources)
{
    g_autoptr(Words) address = call_before(site);
    return location_at_addresses(program, address, sources);
}

int location_inlined_depth(const char *program, guint64 site, const Sources *sources)
{
    g_autoptr(Words) address = call_before(site);
    g_autofree char *places = places_of(program, address);
    g_auto(GStrv) lines = g_strsplit(places ? places : "", "\n", -1);
    for (int depth = 0; lines[depth]; depth++)
        if (location_in_report(lines[depth], sources).line)
            return depth;
    return 0;
}

Location location_of_call(const char *object, const char *name, const Sources *sources)
{
    g_autoptr(Words) argv =
        binutils_newest(words_of("nm", "--undefined-only", "--line-numbers", object));
    g_autofree char *table = process_output(&(Command){.argv = argv}, "look up a line", NULL);
    g_autofree char *needle = g_strdup_printf(" %s\t", name);
    g_autofree char *row = table ? text_line_with(table, needle) : NULL;
    return row ? location_in_report(row, sources) : (Location){0};
}
