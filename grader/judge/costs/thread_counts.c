#include "judge/costs/thread_counts.h"

#include <string.h>

#define MOST_NUMBERS 12

/* The numbers of each kind of line in the report. */
enum { SHAPE, WORK, TIME, PHASE_SITE, SHARE, TEAM, PIECES, HAS_CHUNKS, HAS_TASKS };
enum {
    SITE,
    COUNT,
    AMOUNT,
    SAMPLES,
    SERIAL,
    STRIDED,
    STRIDED_BYTES,
    SHARED,
    WRITERS,
    MOST_TASKS,
    TASK_WORK,
    LONE_WORK
};
enum { CALL_WORK, IS_CUT_SHORT, HAS_UNKNOWN_THREADS };

/* The line with the largest part of something so far. */
typedef struct {
    double part;
    Location location;
} Leader;

typedef struct {
    ThreadCounts *counts;
    const Probes *probes;
    Leader calls[SL_PROBE_KINDS], arithmetic, slow_work, strided, shared, serial, lone_loops;
} Reader;

#define SAMPLED ((double)SL_SAMPLE_PERIOD / SL_SAMPLE_WINDOW)

static gboolean takes_lead(Leader *leader, double part, const Site *site)
{
    gboolean leads = part > leader->part;
    if (leads)
        *leader = (Leader){part, site->location};
    return leads;
}

static gboolean add_to(Tally *tally, Leader *leader, double count, const Site *site)
{
    gboolean leads = takes_lead(leader, count, site);
    tally->count += count;
    tally->location = leader->location;
    return leads;
}

static const Site *site_numbered(const Reader *reader, double number)
{
    const GArray *sites = reader->probes->sites;
    return number < sites->len ? &g_array_index(sites, Site, (guint)number) : NULL;
}

static void read_block(Reader *reader, const Site *site, const double *numbers)
{
    ThreadCounts *counts = reader->counts;
    double runs = SAMPLED * numbers[SAMPLES];
    add_to(&counts->arithmetic, &reader->arithmetic, runs * site->arithmetic, site);
    counts->arithmetic.amount += runs * site->numbers;
    add_to(&counts->slow_work, &reader->slow_work, runs * site->slow_work, site);
    counts->waiting_work += site->only_waits ? runs * site->work : 0;
    takes_lead(&reader->serial, SAMPLED * numbers[SERIAL] * site->work, site);
}

static void read_access(Reader *reader, const Site *site, const double *numbers)
{
    ThreadCounts *counts = reader->counts;
    *(site->kind == SL_PROBE_STORE ? &counts->stores : &counts->loads) +=
        SAMPLED * numbers[SAMPLES];
    if (site->kind == SL_PROBE_LOAD && SAMPLED * numbers[SAMPLES] > counts->busiest_load.count)
        counts->busiest_load = (Tally){SAMPLED * numbers[SAMPLES], 0, site->location};
    if (add_to(&counts->strided, &reader->strided, SAMPLED * numbers[STRIDED], site))
        counts->strided.amount = numbers[STRIDED_BYTES] / numbers[STRIDED];
    if (add_to(&counts->shared, &reader->shared, SAMPLED * numbers[SHARED], site))
        counts->shared.amount = numbers[WRITERS];
}

static void read_call(Reader *reader, const Site *site, const double *numbers)
{
    Tally *tally = &reader->counts->calls[site->kind];
    takes_lead(&reader->calls[site->kind], numbers[COUNT] + numbers[AMOUNT], site);
    *tally = (Tally){tally->count + numbers[COUNT], tally->amount + numbers[AMOUNT],
                     reader->calls[site->kind].location};
    if (numbers[TASK_WORK] > reader->counts->long_taskloop.amount)
        reader->counts->long_taskloop =
            (Tally){numbers[MOST_TASKS], numbers[TASK_WORK], site->location};
    add_to(&reader->counts->lone_loops, &reader->lone_loops, numbers[LONE_WORK], site);
    if (site->kind == SL_PROBE_COPY)
        takes_lead(&reader->serial, numbers[AMOUNT], site);
}

static void read_site(Reader *reader, const double *numbers)
{
    const Site *site = site_numbered(reader, numbers[SITE]);
    if (site && site->kind == SL_PROBE_BLOCK)
        read_block(reader, site, numbers);
    else if (site && site->kind < SL_PROBE_ATOMIC)
        read_access(reader, site, numbers);
    else if (site)
        read_call(reader, site, numbers);
}

static int as_int(double number)
{
    return (int)MIN(number, G_MAXINT);
}

static void read_phases(const Reader *reader, const double *numbers)
{
    const Site *site = site_numbered(reader, numbers[PHASE_SITE]);
    if (site && numbers[SHAPE] < SL_SHAPES)
        reader->counts->phases[(int)numbers[SHAPE]] = (Phases){
            numbers[WORK],           numbers[TIME],          site->location,
            numbers[SHARE] / 1000,   as_int(numbers[TEAM]),  as_int(numbers[PIECES]),
            numbers[HAS_CHUNKS] > 0, numbers[HAS_TASKS] > 0,
        };
}

gboolean thread_counts_read(ThreadCounts *counts, const char *report, const Probes *probes)
{
    *counts = (ThreadCounts){0};
    Reader reader = {.counts = counts, .probes = probes};
    g_auto(GStrv) lines = g_strsplit(report, "\n", -1);
    for (char **line = lines; *line; line++) {
        double numbers[MOST_NUMBERS];
        char *rest = *line + strcspn(*line, " ");
        for (int i = 0; i < MOST_NUMBERS; i++)
            numbers[i] = (double)g_ascii_strtoull(rest, &rest, 10);
        if (g_str_has_prefix(*line, "site ")) {
            read_site(&reader, numbers);
        } else if (g_str_has_prefix(*line, "phases ")) {
            read_phases(&reader, numbers);
        } else if (g_str_has_prefix(*line, "call ")) {
            counts->work = numbers[CALL_WORK];
            counts->is_cut_short = numbers[IS_CUT_SHORT] > 0;
            counts->has_unknown_threads = numbers[HAS_UNKNOWN_THREADS] > 0;
        }
    }
    counts->phases[SL_SHAPE_SERIAL].location = reader.serial.location;
    return counts->work > 0 && probes->sites->len <= SL_MOST_SITES;
}
