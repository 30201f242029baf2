#include "models/mpi/replay.h"

typedef struct {
    int source;
    double time;
} Message;

typedef struct {
    const GArray *events;
    guint next;
    double time;
    const SlEvent *call, *latest_wait;
    double delay;     /* how much of the coming work could have been done during that wait */
    GQueue inbox;     /* of Message */
    GArray *arrivals; /* the time at which it reached each collective */
    guint collectives_left;
} Rank;

/* Seconds by the site of a call. */
typedef struct {
    GHashTable *sums;
    double most;
    SlEvent leader;
} Tally;

typedef struct {
    Rank *ranks;
    int count;
    Tally waits, work_held_up;
} Run;

static void tally_add(Tally *tally, const SlEvent *call, double seconds)
{
    if (!call)
        return;
    double *sum = g_hash_table_lookup(tally->sums, &call->site);
    if (!sum)
        g_hash_table_insert(tally->sums, (gpointer)&call->site, sum = g_new0(double, 1));
    *sum += seconds;
    if (*sum > tally->most) {
        tally->most = *sum;
        tally->leader = *call;
    }
}

static void wait_until(Run *run, Rank *rank, double time)
{
    if (time <= rank->time)
        return;
    tally_add(&run->waits, rank->call, time - rank->time);
    rank->latest_wait = rank->call;
    rank->delay = time - rank->time;
    rank->time = time;
}

static void work(Run *run, Rank *rank, double seconds)
{
    double held_up = MIN(rank->delay, seconds);
    tally_add(&run->work_held_up, rank->latest_wait, held_up);
    rank->delay -= held_up;
    rank->time += seconds;
}

/* Tags are ignored. The k-th receive from a rank needs k sends from it, whichever they are. */
static gboolean receive(Run *run, Rank *rank, int source)
{
    for (GList *link = rank->inbox.head; link; link = link->next) {
        Message *message = link->data;
        if (source == SL_ANYBODY || source == message->source) {
            wait_until(run, rank, message->time);
            g_queue_delete_link(&rank->inbox, link);
            g_free(message);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean join(Run *run, Rank *rank, int awaited)
{
    guint number = rank->collectives_left;
    if (rank->arrivals->len == number)
        g_array_append_val(rank->arrivals, rank->time);
    double latest = 0;
    for (int other = 0; other < run->count; other++) {
        const GArray *arrivals = run->ranks[other].arrivals;
        if (awaited != SL_EVERYBODY && awaited != other)
            continue;
        if (arrivals->len <= number)
            return FALSE;
        latest = MAX(latest, g_array_index(arrivals, double, number));
    }
    wait_until(run, rank, latest);
    return TRUE;
}

/* FALSE where the event must wait for another rank. */
static gboolean play(Run *run, int index, const SlEvent *event)
{
    Rank *rank = &run->ranks[index];
    if (event->kind == SL_RECEIVED_FROM)
        return receive(run, rank, event->peer);
    if (event->kind == SL_JOINED)
        return join(run, rank, event->peer);
    if (event->kind == SL_WORKING && event->lane == 0)
        work(run, rank, event->cpu_seconds);
    else if (event->kind == SL_IN_MPI)
        rank->call = event;
    else if (event->kind == SL_SENT_TO && event->peer >= 0 && event->peer < run->count)
        g_queue_push_tail(&run->ranks[event->peer].inbox,
                          g_memdup2(&(Message){index, rank->time}, sizeof(Message)));
    return TRUE;
}

static const SlEvent *next_event(const Rank *rank)
{
    return rank->next < rank->events->len ? &g_array_index(rank->events, SlEvent, rank->next)
                                          : NULL;
}

static void pass_event(Rank *rank)
{
    rank->collectives_left += next_event(rank)->kind == SL_JOINED;
    rank->next++;
}

/* Lets each rank run until it must wait. FALSE once all have ended. */
static gboolean take_turns(Run *run)
{
    gboolean has_moved = FALSE;
    Rank *waiting = NULL;
    for (int index = 0; index < run->count; index++) {
        Rank *rank = &run->ranks[index];
        for (; next_event(rank) && play(run, index, next_event(rank)); has_moved = TRUE)
            pass_event(rank);
        waiting = next_event(rank) ? rank : waiting;
    }
    /* What it waits for was not recorded. To go on can only make the path shorter. */
    if (waiting && !has_moved)
        pass_event(waiting);
    return waiting != NULL;
}

Replay replay_ranks(const GPtrArray *recordings)
{
    g_autofree Rank *ranks = g_new0(Rank, recordings->len);
    g_autoptr(GHashTable) waits = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    g_autoptr(GHashTable) held_up =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    Run run = {ranks, (int)recordings->len, {.sums = waits}, {.sums = held_up}};
    for (int index = 0; index < run.count; index++) {
        ranks[index].events = ((const Recording *)recordings->pdata[index])->events;
        ranks[index].arrivals = g_array_new(FALSE, FALSE, sizeof(double));
    }
    while (take_turns(&run))
        ;
    Replay replay = {0, run.waits.leader, run.work_held_up.leader};
    for (int index = 0; index < run.count; index++) {
        replay.seconds = MAX(replay.seconds, ranks[index].time);
        g_queue_clear_full(&ranks[index].inbox, g_free);
        g_array_unref(ranks[index].arrivals);
    }
    return replay;
}
