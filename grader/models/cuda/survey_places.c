/* Finds the line and the instructions behind each address of a survey. */
#include "models/cuda/survey.h"

#include "checkers/lines.h"

#include <string.h>

#define EMULATOR_HEADERS "/harness/emulator/include/"

static GArray *read_instructions(const Survey *survey, const char *program)
{
    guint64 first = G_MAXUINT64, last = 0;
    for (guint k = 0; k < survey->kernels->len; k++) {
        const GArray *sites = g_array_index(survey->kernels, Kernel, k).sites;
        for (guint s = 0; s < sites->len; s++) {
            first = MIN(first, g_array_index(sites, Site, s).address);
            last = MAX(last, g_array_index(sites, Site, s).address);
        }
    }
    return mix_disassemble(program, MIN(first, last), last);
}

/* A site is the address to which a call returns, and the call itself is just before that. */
static void add_return(GArray *addresses, guint64 site)
{
    guint64 call = site - 1;
    g_array_append_val(addresses, call);
}

static GArray *addresses_of(const Survey *survey, const GArray *instructions)
{
    GArray *addresses = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint k = 0; k < survey->kernels->len; k++) {
        const Kernel *kernel = &g_array_index(survey->kernels, Kernel, k);
        add_return(addresses, kernel->site);
        for (guint s = 0; s < kernel->sites->len; s++)
            add_return(addresses, g_array_index(kernel->sites, Site, s).address);
    }
    for (guint i = 0; i < survey->host_calls->len; i++)
        add_return(addresses, g_array_index(survey->host_calls, HostCall, i).site);
    for (guint i = 0; i < instructions->len; i++)
        if (g_array_index(instructions, Instruction, i).operation != OPERATION_PLAIN)
            g_array_append_val(addresses, g_array_index(instructions, Instruction, i).address);
    return addresses;
}

/* How the emulator computes rsqrtf or __expf says nothing of what they cost a GPU. */
static gboolean is_emulators_own(const char *place)
{
    const char *innermost = strchr(place, '\n');
    const char *header = innermost ? strstr(innermost, EMULATOR_HEADERS) : NULL;
    const char *end = innermost ? strchr(innermost + 1, '\n') : NULL;
    return header && (!end || header < end);
}

static void add_instructions(Site *site, const GArray *instructions, GHashTable *places,
                             const Sources *sources)
{
    double most_slots = 0;
    for (guint i = 0; i < instructions->len; i++) {
        const Instruction *instruction = &g_array_index(instructions, Instruction, i);
        if (instruction->basic_block != site->address)
            continue;
        const char *place = lines_place(places, instruction->address);
        gboolean is_costly = instruction->operation != OPERATION_PLAIN && !is_emulators_own(place);
        site->mix.slots[is_costly ? instruction->operation : OPERATION_PLAIN] +=
            is_costly ? instruction->slots : PLAIN_SLOTS;
        if (is_costly && instruction->slots > most_slots) {
            most_slots = instruction->slots;
            site->location = location_in_report(place, sources);
        }
    }
}

gboolean survey_resolve(Survey *survey, const char *program, const Sources *sources)
{
    g_autoptr(GArray) instructions = read_instructions(survey, program);
    g_autoptr(GArray) addresses = instructions ? addresses_of(survey, instructions) : NULL;
    g_autoptr(GHashTable) places = addresses ? lines_look_up(program, addresses, NULL) : NULL;
    if (!places)
        return FALSE;
    for (guint k = 0; k < survey->kernels->len; k++) {
        Kernel *kernel = &g_array_index(survey->kernels, Kernel, k);
        kernel->location = location_in_report(lines_place(places, kernel->site - 1), sources);
        for (guint s = 0; s < kernel->sites->len; s++) {
            Site *site = &g_array_index(kernel->sites, Site, s);
            site->location = location_in_report(lines_place(places, site->address - 1), sources);
            if (site->kind == STEP)
                add_instructions(site, instructions, places, sources);
        }
    }
    for (guint i = 0; i < survey->host_calls->len; i++) {
        HostCall *call = &g_array_index(survey->host_calls, HostCall, i);
        call->location = location_in_report(lines_place(places, call->site - 1), sources);
    }
    return TRUE;
}
