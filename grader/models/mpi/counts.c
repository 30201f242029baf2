#include "models/mpi/counts.h"

#include "models/mpi/replay.h"

#include <math.h>

/* Shared memory at its best, so that no cost is overstated. A network is slower. */
#define MESSAGE_SECONDS 0.25e-6
#define COLLECTIVE_STAGE_SECONDS 0.4e-6
#define BYTES_A_SECOND 4e9

double seconds_for_calls(double messages, double collectives, int ranks)
{
    return messages * MESSAGE_SECONDS + collectives * COLLECTIVE_STAGE_SECONDS * log2(ranks);
}

double traffic_seconds(const Traffic *traffic)
{
    return traffic->seconds_for_calls + traffic->seconds_for_bytes;
}

typedef struct {
    double calls, bytes;
} AtSite;

/* A wait or a test only completes what another call began, and the cure is there. */
static gboolean communicates(const SlEvent *event)
{
    return event->kind == SL_IN_MPI && !g_str_has_prefix(event->name, "MPI_Test") &&
           !g_str_has_prefix(event->name, "MPI_Wait");
}

static void find_costliest_site(Traffic *traffic, const GArray *events)
{
    gboolean is_by_bytes = traffic->seconds_for_bytes > traffic->seconds_for_calls;
    g_autoptr(GHashTable) sites = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    for (guint i = 0; i < events->len; i++) {
        SlEvent *event = &g_array_index(events, SlEvent, i);
        if (!communicates(event))
            continue;
        AtSite *site = g_hash_table_lookup(sites, &event->site);
        if (!site)
            g_hash_table_insert(sites, &event->site, site = g_new0(AtSite, 1));
        site->calls++;
        site->bytes += (double)event->bytes;
        if (is_by_bytes ? site->bytes > traffic->bytes_there : site->calls > traffic->calls_there) {
            traffic->costliest = *event;
            traffic->calls_there = site->calls;
            traffic->bytes_there = site->bytes;
        }
    }
}

static Traffic traffic_of(const Recording *recording, int rank, int ranks)
{
    return (Traffic){
        .rank = rank,
        .messages = recording->messages,
        .collectives = recording->collectives,
        .bytes = recording->message_bytes,
        .seconds_for_calls = seconds_for_calls(recording->messages, recording->collectives, ranks),
        .seconds_for_bytes = recording->message_bytes / BYTES_A_SECOND,
    };
}

static SlEvent call_after_most_work(const GArray *events)
{
    SlEvent call = {0};
    double most = 0, latest = 0;
    for (guint i = 0; i < events->len; i++) {
        const SlEvent *event = &g_array_index(events, SlEvent, i);
        if (event->kind == SL_WORKING)
            latest = event->cpu_seconds;
        if (event->kind == SL_IN_MPI && latest > most) {
            most = latest;
            call = *event;
        }
    }
    return call;
}

/* One answer from each rank may come in any order. More are requests for work. */
static gboolean hands_out_work(const GArray *events, int ranks)
{
    int from_anybody = 0;
    for (guint i = 0; i < events->len; i++) {
        const SlEvent *event = &g_array_index(events, SlEvent, i);
        from_anybody += event->kind == SL_RECEIVED_FROM && event->peer == SL_ANYBODY;
    }
    return from_anybody > ranks;
}

RankCounts rank_counts_of(const GPtrArray *recordings)
{
    RankCounts counts = {.ranks = (int)recordings->len, .is_complete = TRUE};
    const Recording *const *ranks = (const Recording *const *)recordings->pdata;
    for (int rank = 0; rank < counts.ranks; rank++) {
        const Recording *recording = ranks[rank];
        counts.is_complete &= recording->is_complete;
        counts.has_work_on_demand |= hands_out_work(recording->events, counts.ranks);
        counts.mean_work += recording->working_seconds / counts.ranks;
        if (recording->working_seconds > counts.most_work) {
            counts.most_work = recording->working_seconds;
            counts.busiest_rank = rank;
        }
        if (rank == 0 || recording->working_seconds < counts.least_work) {
            counts.least_work = recording->working_seconds;
            counts.idlest_rank = rank;
        }
        Traffic traffic = traffic_of(recording, rank, counts.ranks);
        if (traffic_seconds(&traffic) > traffic_seconds(&counts.traffic))
            counts.traffic = traffic;
    }
    find_costliest_site(&counts.traffic, ranks[counts.traffic.rank]->events);
    counts.after_most_work = call_after_most_work(ranks[counts.busiest_rank]->events);
    Replay replay = replay_ranks(recordings);
    counts.critical_path = MAX(replay.seconds, counts.most_work);
    counts.longest_wait = replay.longest_wait;
    counts.wait_before_work = replay.wait_before_work;
    return counts;
}
