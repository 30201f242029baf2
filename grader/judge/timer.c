#include "judge/timer_round.h"

/* Apart from the draws of the small cases. */
#define FIRST_DRAW 2000

/* A serial version that takes longer is timed once, and its time is stored. */
#define LONGEST_SERIAL_ROUND 0.25

/* A submission this slow needs no more rounds to be told from one that passes. */
#define SUBMISSION_BUDGET_SECONDS 1.5
#define TIME_LIMIT_IN_SERIAL_RUNS 8

#define CLOCK_SLACK_SECONDS 0.002
#define CLOCK_SLACK_WITHOUT_CONTROL 0.02

static Pool *timed_pool(const Trial *trial, const char *program)
{
    return program ? pool_new(trial->builder, trial->toolchain->main, program,
                              trial->context.machine, NULL)
                   : NULL;
}

Timer *timer_new(Trial *trial, const char *submission, const char *control, Calibration stored,
                 GError **error)
{
    g_autoptr(Timer) timer = g_new0(Timer, 1);
    timer->trial = trial;
    timer->workers = trial->toolchain->timed_workers;
    timer->submission = timed_pool(trial, submission);
    timer->control = timed_pool(trial, control);
    timer->draws = FIRST_DRAW;
    timer->serial_is_stored =
        stored.serial_seconds > (trial->toolchain->gpu ? 0 : LONGEST_SERIAL_ROUND);
    timer->serial_seconds = timer->serial_is_stored ? stored.serial_seconds : 0;
    int ranks = pool_ranks(submission ? timer->submission : timer->control, timer->workers);
    timer->c = case_new(trial->problem, trial->problem->timed, ranks, error);
    return timer->c ? g_steal_pointer(&timer) : NULL;
}

void timer_free(Timer *timer)
{
    g_clear_pointer(&timer->submission, pool_free);
    g_clear_pointer(&timer->control, pool_free);
    g_clear_pointer(&timer->last, attempt_free);
    g_clear_pointer(&timer->c, case_unref);
    g_free(timer);
}

void timer_stop(Timer *timer)
{
    if (timer->submission)
        pool_stop(timer->submission);
    if (timer->control)
        pool_stop(timer->control);
}

gboolean timer_met_failure(const Timer *timer)
{
    return timer->last && timer->last->outcome != OUTCOME_RIGHT;
}

/* Draws new input, and returns the serial time for it. */
static double draw_and_solve(Timer *timer)
{
    case_draw(timer->c, timer->trial->context.seed, timer->draws++);
    if (timer->serial_is_stored)
        return timer->serial_seconds;
    double seconds = case_solve(timer->c);
    if (timer->trial->toolchain->gpu && seconds < LONGEST_SERIAL_ROUND)
        seconds = fmin(seconds, case_solve(timer->c));
    timer->serial_seconds =
        timer->serial_seconds > 0 ? fmin(timer->serial_seconds, seconds) : seconds;
    timer->serial_is_stored =
        timer->trial->toolchain->gpu || (!timer->warm && seconds > 4 * LONGEST_SERIAL_ROUND);
    return seconds;
}

Conditions round_conditions(const Timer *timer)
{
    double limit =
        timer->trial->exercise->limits.seconds + TIME_LIMIT_IN_SERIAL_RUNS * timer->serial_seconds;
    return (Conditions){.workers = timer->workers, .seconds = limit};
}

static Attempt *call_in(Pool *pool, const Timer *timer, GError **error)
{
    return pool_attempt(pool, timer->c, round_conditions(timer), error);
}

gboolean timer_call_once(Timer *timer, GError **error)
{
    draw_and_solve(timer);
    g_clear_pointer(&timer->last, attempt_free);
    timer->last = call_in(timer->submission, timer, error);
    return timer->last != NULL;
}

Tally tally_start(Measurement *measurement)
{
    *measurement = (Measurement){.rounds = ROUNDS};
    return (Tally){.measurement = measurement, .least_gap_of_submission = INFINITY};
}

void round_start(Timer *timer, int round, Tally *tally)
{
    Measurement *measurement = tally->measurement;
    double serial = draw_and_solve(timer);
    if (round >= 0)
        measurement->serial[round] = serial;
    double cpu_seconds = timer->c->solving_cpu_seconds;
    if (!timer->serial_is_stored && (round <= 0 || cpu_seconds < measurement->serial_cpu_seconds))
        measurement->serial_cpu_seconds = cpu_seconds;
}

void round_note_submission(Timer *timer, int round, Attempt *call, Tally *tally)
{
    g_clear_pointer(&timer->last, attempt_free);
    timer->last = call;
    if (round < 0 || timer_met_failure(timer))
        return;
    Measurement *measurement = tally->measurement;
    measurement->submission[round] = call->seconds;
    measurement->cpu_seconds += call->status[0].cpu_seconds;
    measurement->busiest_thread_seconds += call->status[0].busiest_thread_seconds;
    tally->observed[round] = call->observed_seconds;
    tally->least_gap_of_submission =
        fmin(tally->least_gap_of_submission, call->observed_seconds - call->seconds);
    double spent = 0;
    for (int earlier = 0; earlier <= round; earlier++)
        spent += tally->observed[earlier];
    if (spent > SUBMISSION_BUDGET_SECONDS)
        measurement->rounds = round + 1;
}

gboolean round_note_control(const Timer *timer, int round, const Attempt *call, Tally *tally,
                            GError **error)
{
    const char *name = timer->trial->exercise->name;
    if (call->outcome != OUTCOME_RIGHT)
        return fail(error, ERROR_MACHINE,
                    "cannot time %s: its own solution failed on this machine. Try again, and run "
                    "`speedlab verify %s` if it goes on.\n%.300s",
                    name, name, call->output ? call->output : attempt_culprit(call)->fault_text);
    if (round >= 0) {
        tally->measurement->control[round] = call->seconds;
        tally->most_gap_of_control =
            fmax(tally->most_gap_of_control, call->observed_seconds - call->seconds);
    }
    return TRUE;
}

static gboolean time_submission(Timer *timer, int round, Tally *tally, GError **error)
{
    Attempt *call = call_in(timer->submission, timer, error);
    if (call)
        round_note_submission(timer, round, call, tally);
    return call != NULL;
}

static gboolean time_control(const Timer *timer, int round, Tally *tally, GError **error)
{
    g_autoptr(Attempt) call = call_in(timer->control, timer, error);
    return call && round_note_control(timer, round, call, tally, error);
}

typedef enum { SIDE_SUBMISSION = 1, SIDE_CONTROL = 2 } Sides;

/* The submission goes first, so that no right answer lies about. */
static gboolean run_rounds(Timer *timer, Sides sides, Tally *tally, GError **error)
{
    if (((sides & SIDE_SUBMISSION) && !pool_start(timer->submission, timer->workers, error)) ||
        ((sides & SIDE_CONTROL) && !pool_start(timer->control, timer->workers, error)))
        return FALSE;
    for (int round = timer->warm ? 0 : -1; round < tally->measurement->rounds; round++) {
        round_start(timer, round, tally);
        if ((sides & SIDE_SUBMISSION) && !time_submission(timer, round, tally, error))
            return FALSE;
        timer->warm = TRUE;
        if (timer_met_failure(timer))
            return TRUE;
        if ((sides & SIDE_CONTROL) && !time_control(timer, round, tally, error))
            return FALSE;
    }
    return TRUE;
}

static Sides all_sides(const Timer *timer)
{
    return (timer->submission ? SIDE_SUBMISSION : 0) | (timer->control ? SIDE_CONTROL : 0);
}

gboolean timer_warm_up(Timer *timer, GError **error)
{
    Measurement none = {.rounds = 0};
    return run_rounds(timer, all_sides(timer), &(Tally){.measurement = &none}, error);
}

/* Where the GPU takes one process at a time, each side has its rounds in turn. */
static gboolean run_in_turn(Timer *timer, Tally *tally, GError **error)
{
    Pool *pools[] = {timer->submission, timer->control};
    for (int i = 0; i < 2 && !timer_met_failure(timer); i++) {
        timer->warm = FALSE;
        if (!run_rounds(timer, i == 0 ? SIDE_SUBMISSION : SIDE_CONTROL, tally, error))
            return FALSE;
        pool_stop(pools[i]);
    }
    return TRUE;
}

/* Code in the runner can set its clock, but not the judge's. */
static void check_clock(Timer *timer, const Tally *tally)
{
    Measurement *measurement = tally->measurement;
    double slack = timer->control ? CLOCK_SLACK_SECONDS + 3 * tally->most_gap_of_control
                                  : CLOCK_SLACK_WITHOUT_CONTROL;
    gboolean possible = least_of(measurement->submission, measurement->rounds) > 0;
    if (possible && tally->least_gap_of_submission <= slack)
        return;
    timer->forged = TRUE;
    for (int round = 0; round < measurement->rounds; round++)
        measurement->submission[round] = tally->observed[round];
}

/* 0 where there are several ranks, whose main threads spin while they wait for each other. */
static int threads_in_one_process(const Timer *timer)
{
    const Toolchain *toolchain = timer->trial->toolchain;
    if (toolchain->model->workers == WORKERS_THREADS)
        return timer->workers;
    return timer->workers == 1 ? toolchain->timed_threads_a_rank : 0;
}

void tally_conclude(const Tally *tally, Timer *timer)
{
    if (timer->submission && !timer_met_failure(timer))
        check_clock(timer, tally);
    if (threads_in_one_process(timer) < 2)
        tally->measurement->cpu_seconds = tally->measurement->busiest_thread_seconds = 0;
}

gboolean timer_measure(Timer *timer, Measurement *measurement, GError **error)
{
    Tally tally = tally_start(measurement);
    const Gpu *gpu = timer->trial->toolchain->gpu;
    gboolean in_turn = gpu && gpu->exclusive && timer->submission && timer->control;
    if (!(in_turn ? run_in_turn(timer, &tally, error)
                  : run_rounds(timer, all_sides(timer), &tally, error)))
        return FALSE;
    tally_conclude(&tally, timer);
    return TRUE;
}

Calibration timer_calibration(const Measurement *measurement)
{
    /* On a shared GPU most rounds may wait for another process, and one may be a fluke. */
    return (Calibration){quiet_serial_seconds(measurement),
                         second_least_of(measurement->control, measurement->rounds), 0};
}
