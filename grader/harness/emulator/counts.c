/*
 * Gathers the accesses and steps of single threads into the requests of warps. Between two
 * barriers, the k-th time that each lane of a warp passes a site makes one request.
 */
#include "counts.h"
#include "program.h"

#include <stdlib.h>
#include <string.h>

#define SITE_SLOTS 2048
#define MOST_SITES 1000
#define MOST_ARRAYS 64
#define WORD_BYTES 4
#define WIDEST_LOAD_BYTES 16

/* A longer loop is taken to go on as it began. */
#define MOST_KEPT_PASSES 512

/* So many loads of one warp can be on their way together. */
#define LOADS_IN_FLIGHT 4

/* Atomic updates of an array this small keep meeting, and at most so many proceed at once. */
#define CONTENDED_ARRAY_BYTES (64 << 10)
#define MOST_ATOMIC_UNITS 8
#define ATOMIC_UNIT_BYTES 32

#define REGISTER_BITS 8

typedef enum { IN_GLOBAL, IN_SHARED, IN_CODE } Where;

typedef struct {
    int lanes, reused;
    uintptr_t addresses[WARP_LANES];
} Request;

typedef struct {
    uintptr_t address;
    Where where;
    AccessKind kind;
    size_t size;
    double contention; /* of each lane's access */
    Tally tally;

    /* Since the last barrier. */
    bool is_active;
    uint32_t passes[MOST_THREADS];
    Request *requests[MOST_WARPS];
    uint32_t kept[MOST_WARPS], room[MOST_WARPS];
} Site;

uint64_t emu_counted_events;

static Site *slots[SITE_SLOTS], *sites[MOST_SITES];
static size_t site_count;
static uintptr_t arrays[MOST_ARRAYS]; /* each one's start, plus 1 where it is written */
static size_t array_count;
static Run run;
static uint32_t interval; /* between two barriers */
static bool met_barrier;

static void note_array(const Region *region, AccessKind kind)
{
    bool is_shared = region->space == SPACE_SHARED;
    uintptr_t key = region->start + (kind != LOAD && !is_shared);
    for (size_t i = 0; i < array_count; i++)
        if (arrays[i] == key)
            return;
    if (array_count < MOST_ARRAYS) {
        arrays[array_count++] = key;
        *(is_shared ? &run.shared_bytes : &run.array_bytes) += (double)region->size;
    }
}

static Site *find_site(uintptr_t address, Where where, AccessKind kind, size_t size)
{
    size_t slot = address % SITE_SLOTS;
    for (Site *site; (site = slots[slot]); slot = (slot + 1) % SITE_SLOTS)
        if (site->address == address && site->where == where && site->kind == kind &&
            site->size == size)
            return site;
    if (site_count == MOST_SITES)
        sl_abort(SL_FAULT_UNSUPPORTED, "room to count over %d loads and stores", MOST_SITES);
    Site *site = slots[slot] = sites[site_count++] = emu_must_have(calloc(1, sizeof(Site)));
    site->address = address;
    site->where = where;
    site->kind = kind;
    site->size = size;
    return site;
}

static uint32_t pass(Site *site)
{
    emu_counted_events++;
    site->is_active = true;
    return site->passes[emu_thread->id]++;
}

/* g++ -fsanitize-coverage=trace-pc calls this at the start of each basic block. */
void __sanitizer_cov_trace_pc(void)
{
    if (!emu_thread)
        return;
    emu_basic_blocks++;
    if (!emu_is_surveying())
        return;
    pass(find_site(CALLER, IN_CODE, LOAD, 0));
    emu_survey_check_budget();
}

/* nvcc keeps a value in a register, where the source code loads it again. In shared memory, it also
 * merges the loads of neighbouring values. */
static bool is_in_register(uintptr_t address, Where where)
{
    static struct {
        uintptr_t key;
        uint32_t interval, thread;
    } loaded[1 << REGISTER_BITS];
    uintptr_t key =
        where == IN_SHARED && emu_is_surveying() ? address / WIDEST_LOAD_BYTES : address;
    size_t slot = key * 0x9E3779B97F4A7C15U >> (64 - REGISTER_BITS);
    bool is_there = loaded[slot].key == key && loaded[slot].interval == interval &&
                    loaded[slot].thread == emu_thread->id;
    loaded[slot].key = key;
    loaded[slot].interval = interval;
    loaded[slot].thread = emu_thread->id;
    return is_there;
}

static Request *request_numbered(Site *site, int warp, uint32_t number)
{
    if (number == site->room[warp]) {
        site->room[warp] = number ? 2 * number : 4;
        site->requests[warp] =
            emu_must_have(reallocarray(site->requests[warp], site->room[warp], sizeof(Request)));
    }
    Request *request = &site->requests[warp][number];
    if (number == site->kept[warp]) {
        site->kept[warp]++;
        request->lanes = request->reused = 0;
    }
    return request;
}

static double contention_in(const Region *region)
{
    size_t units = (region->size + ATOMIC_UNIT_BYTES - 1) / ATOMIC_UNIT_BYTES;
    if (region->size > CONTENDED_ARRAY_BYTES)
        return 0;
    return 1.0 / (double)(units < MOST_ATOMIC_UNITS ? units : MOST_ATOMIC_UNITS);
}

void emu_count(const Region *region, const Access *access)
{
    if (region->space == SPACE_VARIABLE && access->kind < ATOMIC_SUM)
        return;
    /* A structure with no alignment of its own, such as float3, moves in parts. */
    size_t part = access->must_align ? access->size : access->size % WORD_BYTES ? 1 : WORD_BYTES;
    Where where = region->space == SPACE_SHARED ? IN_SHARED : IN_GLOBAL;
    Site *site = find_site(access->site, where, access->kind, part);
    if (!site->is_active) {
        note_array(region, access->kind);
        if (access->kind >= ATOMIC_SUM && where == IN_GLOBAL)
            site->contention = contention_in(region);
    }
    for (uintptr_t address = access->address; address < access->address + access->size;
         address += part) {
        uint32_t number = pass(site);
        if (number >= MOST_KEPT_PASSES)
            continue;
        Request *request = request_numbered(site, emu_thread->id / WARP_LANES, number);
        request->addresses[request->lanes++] = address;
        request->reused +=
            access->kind == LOAD && !access->is_volatile && is_in_register(address, where);
    }
}

static int threads_in_block(void)
{
    return (int)(emu_launching->block.x * emu_launching->block.y * emu_launching->block.z);
}

/* From how often each lane of a warp has passed. */
static Tally tally_lanes(const uint32_t *passes, int lanes)
{
    Tally tally = {0};
    for (int lane = 0; lane < lanes; lane++) {
        tally.lanes += passes[lane];
        tally.requests = passes[lane] > tally.requests ? passes[lane] : tally.requests;
    }
    for (int lane = 0; lane < lanes; lane++)
        *(passes[lane] ? &tally.early : &tally.absent) += tally.requests - passes[lane];
    return tally;
}

/* Adds what only the addresses show. Returns how many of the requests wait for memory. */
static double tally_addresses(const Site *site, int warp, Tally *all)
{
    Tally kept = {0};
    double kept_lanes = 0, misses = 0;
    for (uint32_t i = 0; i < site->kept[warp]; i++) {
        Request *request = &site->requests[warp][i];
        kept_lanes += request->lanes;
        if (2 * request->reused > request->lanes)
            continue;
        double fetched = kept.fetched;
        kept.requests++;
        kept.lanes += request->lanes;
        if (site->where == IN_SHARED)
            emu_tally_shared(&kept, request->addresses, request->lanes, site->size);
        else
            emu_tally_global(&kept, request->addresses, request->lanes, site->size,
                             site->kind == LOAD);
        misses += site->kind == LOAD && kept.fetched > fetched;
    }
    double by_requests = all->requests / site->kept[warp], by_lanes = all->lanes / kept_lanes;
    *all = (Tally){.requests = kept.requests * by_requests,
                   .sectors = kept.sectors * by_lanes,
                   .ideal_sectors = kept.ideal_sectors * by_lanes,
                   .conflicts = kept.conflicts * by_lanes,
                   .lanes = kept.lanes * by_lanes,
                   .cache_lines = kept.cache_lines * by_lanes,
                   .fetched = kept.fetched * by_lanes,
                   .contended = all->lanes * site->contention};
    return misses * by_requests;
}

static void add_tally(Tally *sum, const Tally *more)
{
    sum->requests += more->requests;
    sum->sectors += more->sectors;
    sum->ideal_sectors += more->ideal_sectors;
    sum->conflicts += more->conflicts;
    sum->lanes += more->lanes;
    sum->cache_lines += more->cache_lines;
    sum->fetched += more->fetched;
    sum->absent += more->absent;
    sum->early += more->early;
    sum->contended += more->contended;
}

typedef struct {
    double steps, misses;
} Path;

static Path count_warp(int warp, int lanes)
{
    Path path = {0};
    for (size_t i = 0; i < site_count; i++) {
        Site *site = sites[i];
        if (!site->is_active)
            continue;
        uint32_t *passes = site->passes + (size_t)warp * WARP_LANES;
        Tally tally = tally_lanes(passes, lanes);
        if (site->where == IN_CODE)
            path.steps += tally.requests;
        else if (site->kept[warp])
            path.misses += tally_addresses(site, warp, &tally);
        add_tally(&site->tally, &tally);
        memset(passes, 0, WARP_LANES * sizeof *passes);
        site->kept[warp] = 0;
    }
    return path;
}

void emu_count_requests(bool is_barrier)
{
    if (!sl_options.count_accesses)
        return;
    Path longest = {0};
    for (int warp = 0, left = threads_in_block(); left > 0; warp++, left -= WARP_LANES) {
        Path path = count_warp(warp, left < WARP_LANES ? left : WARP_LANES);
        longest.steps = path.steps > longest.steps ? path.steps : longest.steps;
        longest.misses = path.misses > longest.misses ? path.misses : longest.misses;
        run.barriers += is_barrier;
    }
    run.longest_steps += longest.steps;
    uint64_t waits = ((uint64_t)longest.misses + LOADS_IN_FLIGHT - 1) / LOADS_IN_FLIGHT;
    run.memory_waits += (double)waits;
    for (size_t i = 0; i < site_count; i++)
        sites[i]->is_active = false;
    met_barrier |= is_barrier;
    interval++;
}

void emu_count_block(void)
{
    met_barrier = false;
    emu_cache_clear();
}

bool emu_block_met_barrier(void)
{
    return met_barrier;
}

static void write_site(FILE *file, const Site *site)
{
    static const char *const wheres[] = {"global", "shared", "code"};
    static const char *const kinds[] = {"load", "store", "atomic", "atomic"};
    const Tally *tally = &site->tally;
    fprintf(file, "%lx %s %s %.0f %.0f %.0f %.0f %.0f %.0f %.0f %.0f %.0f %.0f\n", site->address,
            wheres[site->where], site->where == IN_CODE ? "step" : kinds[site->kind],
            tally->requests, tally->sectors, tally->ideal_sectors, tally->conflicts, tally->lanes,
            tally->cache_lines, tally->fetched, tally->absent, tally->early, tally->contended);
}

Run emu_counts_take(FILE *file)
{
    for (size_t i = 0; i < site_count; i++) {
        if (sites[i]->tally.requests > 0)
            write_site(file, sites[i]);
        for (int warp = 0; warp < MOST_WARPS; warp++)
            free(sites[i]->requests[warp]);
        free(sites[i]);
    }
    memset(slots, 0, sizeof slots);
    Run taken = run;
    run = (Run){0};
    site_count = array_count = 0;
    return taken;
}
