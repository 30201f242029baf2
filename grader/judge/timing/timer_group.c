/*
 * A shared round has one input. All runners load it, then each in turn is called and hands over its
 * outputs, and then all check their guards and inputs at once.
 */
#include "judge/timing/timer_round.h"

#include <string.h>

/* A submission's place in the rounds, or the control's. */
typedef struct {
    Timer *timer; /* NULL for the control */
    Pool *pool;
    Tally tally;
    Case *c;    /* borrows the lead's inputs */
    Call *call; /* under way */
} Contestant;

typedef struct {
    Timer lead; /* has the shared case */
    Measurement shared;
    Tally shared_tally;
    gboolean case_is_new; /* so the runners must allocate their arrays as they load it */
    GArray *contestants;  /* the control's is last */
} Group;

static Contestant *contestant_at(const Group *group, guint i)
{
    return &g_array_index(group->contestants, Contestant, i);
}

static void contestant_clear(gpointer data)
{
    Contestant *contestant = data;
    g_clear_pointer(&contestant->call, call_free);
    g_clear_pointer(&contestant->c, case_unref);
}

static void load(gpointer data, G_GNUC_UNUSED gpointer unused)
{
    const Contestant *contestant = data;
    if (contestant->call)
        pool_step(contestant->pool, contestant->call, SL_LOAD);
}

static void unload(gpointer data, G_GNUC_UNUSED gpointer unused)
{
    const Contestant *contestant = data;
    if (contestant->call)
        pool_step(contestant->pool, contestant->call, SL_UNLOAD);
}

static void stop(gpointer data, G_GNUC_UNUSED gpointer unused)
{
    pool_stop(((const Contestant *)data)->pool);
}

static void all_at_once(const Group *group, GFunc func)
{
    int cores = group->lead.trial->context.machine->cores;
    GThreadPool *threads = g_thread_pool_new(func, NULL, cores, FALSE, NULL);
    for (guint i = 0; i < group->contestants->len; i++)
        g_thread_pool_push(threads, contestant_at(group, i), NULL);
    g_thread_pool_free(threads, FALSE, TRUE);
}

/* Copies to a GPU take far longer than most calls, so they are made at once. The time of such a
 * load says nothing about the submission, and nor does that of one which allocates. */
static void load_all(Group *group)
{
    gboolean at_once = group->lead.trial->toolchain->gpu || group->case_is_new;
    if (at_once)
        all_at_once(group, load);
    for (guint i = 0; i < group->contestants->len; i++) {
        Contestant *contestant = contestant_at(group, i);
        if (!at_once)
            load(contestant, NULL);
        else if (contestant->call)
            contestant->call->load_seconds = 0;
    }
    group->case_is_new = FALSE;
}

static gboolean begin_call(const Group *group, Contestant *contestant, int round)
{
    const Timer *lead = &group->lead;
    Timer *timer = contestant->timer;
    if (timer && (timer_met_failure(timer) || round >= contestant->tally.measurement->rounds))
        return TRUE;
    if (timer) {
        timer->serial_seconds = lead->serial_seconds;
        timer->serial_is_stored = lead->serial_is_stored;
        timer->draws = lead->draws;
    }
    if (!contestant->c &&
        !(contestant->c = case_borrow(lead->c, (timer ? timer : lead)->trial->problem, NULL)))
        return FALSE;
    case_catch_up(contestant->c);
    contestant->call = pool_begin(contestant->pool, contestant->c, round_conditions(lead), NULL);
    return contestant->call != NULL;
}

/* Sets `failed` where a submission's call was not right. */
static gboolean end_call(Group *group, Contestant *contestant, int round, gboolean *failed)
{
    g_autoptr(Call) call = g_steal_pointer(&contestant->call);
    if (!call)
        return TRUE;
    if (!pool_conclude(contestant->pool, call, NULL))
        return FALSE;
    if (!contestant->timer)
        return round_note_control(&group->lead, round, call, &group->shared_tally, NULL);
    round_note_submission(contestant->timer, round, g_steal_pointer(&call), &contestant->tally);
    *failed |= timer_met_failure(contestant->timer);
    return TRUE;
}

static gboolean take_new_case(Group *group, const Case *like)
{
    Timer *lead = &group->lead;
    g_autoptr(Case) old = lead->c;
    lead->c = case_new(lead->trial->problem, case_sizes(like), like->spec.ranks, NULL);
    for (guint i = 0; i < group->contestants->len; i++)
        g_clear_pointer(&contestant_at(group, i)->c, case_unref);
    group->case_is_new = TRUE;
    return lead->c != NULL;
}

static gboolean run_round(Group *group, int round)
{
    round_start(&group->lead, round, &group->shared_tally);
    group->lead.warm = TRUE;
    for (guint i = 0; i < group->contestants->len; i++)
        if (!begin_call(group, contestant_at(group, i), round))
            return FALSE;
    load_all(group);
    gboolean failed = FALSE;
    for (guint i = 0; i < group->contestants->len; i++) {
        Contestant *contestant = contestant_at(group, i);
        /* A kernel that hangs goes on while its process is frozen, so that one ends now. */
        if (contestant->call && !pool_step(contestant->pool, contestant->call, SL_CALL) &&
            !end_call(group, contestant, round, &failed))
            return FALSE;
    }
    all_at_once(group, unload);
    for (guint i = 0; i < group->contestants->len; i++)
        if (!end_call(group, contestant_at(group, i), round, &failed))
            return FALSE;
    /* The input of a failure is its evidence, and must not be drawn over. */
    return !failed || take_new_case(group, group->lead.c);
}

static void conclude(const Group *group, Contestant *contestant)
{
    Measurement *own = contestant->tally.measurement;
    memcpy(own->serial, group->shared.serial, sizeof own->serial);
    memcpy(own->control, group->shared.control, sizeof own->control);
    own->best_serial_seconds = group->shared.best_serial_seconds;
    memcpy(contestant->tally.control_gaps, group->shared_tally.control_gaps,
           sizeof contestant->tally.control_gaps);
    tally_conclude(&contestant->tally, contestant->timer);
}

void timer_measure_group(Timer **timers, guint count, Measurement *measurements)
{
    g_autoptr(GArray) contestants = g_array_new(FALSE, FALSE, sizeof(Contestant));
    g_array_set_clear_func(contestants, contestant_clear);
    for (guint i = 0; i < count; i++) {
        Contestant contestant = {timers[i], timers[i]->submission,
                                 tally_start(timers[i], &measurements[i]), NULL, NULL};
        g_array_append_val(contestants, contestant);
    }
    if (timers[0]->control)
        g_array_append_vals(contestants, &(Contestant){.pool = timers[0]->control}, 1);
    Group group = {.lead = *timers[0], .contestants = contestants};
    group.lead.c = NULL;
    group.shared_tally = tally_start(timers[0], &group.shared);

    gboolean is_whole = take_new_case(&group, timers[0]->c);
    for (int round = -1; is_whole && round < group.shared.rounds; round++)
        is_whole = run_round(&group, round);
    all_at_once(&group, stop);
    for (guint i = 0; i < count; i++) {
        if (is_whole && !timer_met_failure(timers[i]))
            conclude(&group, contestant_at(&group, i));
        else
            measurements[i].rounds = 0;
    }
    g_clear_pointer(&group.lead.c, case_unref);
}
