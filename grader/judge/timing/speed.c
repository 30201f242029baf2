#include "judge/timing/speed.h"

#include "judge/diagnoses/diagnoses.h"
#include "judge/diagnoses/diagnosis.h"
#include "judge/diagnoses/failure.h"
#include "judge/diagnoses/model_use.h"
#include "judge/diagnoses/slowness.h"
#include "judge/timing/performance.h"
#include "judge/trial/control.h"

#include <math.h>

#define NOT_JUDGED "The answers are right, but speed was not judged: "

struct Speed {
    Trial *trial;
    Timer *timer; /* NULL where nothing is to be timed */
    Calibration calibration;
    gboolean from_course;
    Measurement shared;  /* the first, where it was made in a group */
    gboolean has_passed; /* by the clock */
    double share;        /* of the solution's speed, in that pass */
};

const char *speed_obstacle(const Trial *trial)
{
    if (trial->toolchain->cannot_time)
        return trial->toolchain->cannot_time;
    if (!trial->toolchain->model->offloads && trial->context.machine->cores < 2)
        return "there is only one core here. Check it again with two or more; on a cluster, ask "
               "for them with `srun -c 8 --pty bash`.";
    return NULL;
}

static void decide(Trial *trial, SpeedVerdict verdict, const Measurement *measurement,
                   Threshold threshold, gboolean has_control)
{
    Record *record = trial->record;
    Calibration seen = timer_calibration(measurement);
    double control = seen.serial_seconds / seen.solution_seconds;
    record->speedup = stored_speedup(measurement);
    record->required_speedup = threshold.required > 0 ? threshold.required : NAN;
    if (verdict == SPEED_PASSED) {
        record_decide(record, VERDICT_PASSED, CAUSE_NONE, "Right, and fast enough.");
    } else if (verdict == SPEED_NOT_PARALLEL) {
        record_decide(
            record, VERDICT_SLOW, CAUSE_NOT_PARALLEL,
            "The answers are right, but one thread did %.0f%% of the work.",
            fmin(100, 100 * measurement->busiest_thread_seconds / measurement->cpu_seconds));
    } else if (verdict == SPEED_SLOW) {
        record_decide(record, VERDICT_SLOW, CAUSE_NONE,
                      "The answers are right, but come too slowly.");
    } else if (!has_control) {
        record_decide(record, VERDICT_CORRECT, CAUSE_NONE,
                      NOT_JUDGED "this kind of machine has no calibration for the exercise.");
        record_advise(record, "Ask your instructor to run `speedlab calibrate` on it.");
    } else {
        if (verdict == SPEED_UNCALIBRATED)
            record_decide(record, VERDICT_CORRECT, CAUSE_NONE,
                          NOT_JUDGED "even the solution ran only %.2f times as fast as the serial "
                                     "version, too little to judge by.",
                          control);
        else if (verdict == SPEED_DISTURBED)
            record_decide(record, VERDICT_CORRECT, CAUSE_NONE,
                          NOT_JUDGED "the machine is busy, and the solution itself fell short of "
                                     "its usual speedup of %.3g.",
                          threshold.solution);
        else
            record_decide(record, VERDICT_CORRECT, CAUSE_NONE,
                          NOT_JUDGED "the times vary too much to tell.");
        record_advise(record, "Check again when the machine is quieter.");
    }
}

/* Every check teaches the user's own calibration. A course's is fixed, so that all are equal. */
static Calibration learn(const Trial *trial, Calibration known, const Measurement *measurement)
{
    Calibration merged = calibration_merge(known, timer_calibration(measurement));
    gboolean changed = merged.serial_seconds != known.serial_seconds ||
                       merged.solution_seconds != known.solution_seconds;
    g_autofree char *path = changed ? control_path(trial, FALSE, "json") : NULL;
    if (path)
        calibration_write(path, merged, trial->record->machine, NULL);
    return merged;
}

/* Even where it cannot be timed, the large case must be right. */
static gboolean judge_untimed(Trial *trial, const char *obstacle, GError **error)
{
    if (task_is_timed(trial->task) && !trial->toolchain->model->offloads) {
        g_autoptr(Timer) timer = timer_new(trial, TRUE, NULL, (Calibration){0}, error);
        if (!timer || !timer_call_once(timer, error))
            return FALSE;
        if (timer_met_failure(timer))
            return failure_judge(trial, timer->last, error);
    }
    record_decide(trial->record, VERDICT_CORRECT, CAUSE_NONE, NOT_JUDGED "%s", obstacle);
    slowness_judge_without_clock(trial, NULL);
    return TRUE;
}

static Speed *speed_with(Trial *trial, gboolean has_submission, GError **error)
{
    g_autoptr(Speed) speed = g_new0(Speed, 1);
    speed->trial = trial;
    if (!task_is_timed(trial->task) || speed_obstacle(trial))
        return g_steal_pointer(&speed);
    g_autofree char *control = NULL;
    if (!control_program(trial, &control, error) ||
        !control_calibration(trial, &speed->calibration, &speed->from_course, error))
        return NULL;
    if (!has_submission && !control)
        return g_steal_pointer(&speed);
    speed->timer = timer_new(trial, has_submission, control, speed->calibration, error);
    return speed->timer ? g_steal_pointer(&speed) : NULL;
}

Speed *speed_start_control(Trial *trial)
{
    const Gpu *gpu = trial->toolchain->gpu;
    g_autoptr(Speed) speed = gpu && gpu_can_be_shared(gpu) ? speed_with(trial, FALSE, NULL) : NULL;
    return speed && speed->timer && timer_start_control(speed->timer) ? g_steal_pointer(&speed)
                                                                      : NULL;
}

Speed *speed_new(Trial *trial, Speed *started, GError **error)
{
    if (!started)
        return speed_with(trial, TRUE, error);
    timer_add_submission(started->timer);
    return started;
}

void speed_free(Speed *speed)
{
    g_clear_pointer(&speed->timer, timer_free);
    g_free(speed);
}

gboolean speed_warm_up(Speed *speed, GError **error)
{
    return !speed->timer || timer_warm_up(speed->timer, error);
}

void speed_measure_group(Speed **speeds, guint count)
{
    g_autofree Timer **timers = g_new(Timer *, count);
    g_autofree Measurement *measurements = g_new(Measurement, count);
    for (guint i = 0; i < count; i++)
        timers[i] = speeds[i]->timer;
    timer_measure_group(timers, count, measurements);
    for (guint i = 0; i < count; i++)
        speeds[i]->shared = measurements[i];
}

static gboolean outruns_solutions(const Speed *speed, const Measurement *measurement)
{
    const double known[] = {speed->calibration.solution_seconds, speed->calibration.tuned_seconds};
    return is_far_above_solution(measurement, known, G_N_ELEMENTS(known));
}

static void remark_on_doubts(const Speed *speed, const Measurement *measurements, int count)
{
    Record *record = speed->trial->record;
    const Measurement *last = &measurements[count - 1];
    if (last->is_charged)
        words_add(record->review,
                  "The judge's clock saw more time pass just before or after the call than the "
                  "solution needs there, so that time was counted too.");
    if (count > 1 && (outruns_solutions(speed, &measurements[0]) || outruns_solutions(speed, last)))
        words_addf(record->review,
                   "It ran over twice as fast as the solution, and was measured again alone: a "
                   "speedup of %.3g, and then of %.3g.",
                   stored_speedup(&measurements[0]), stored_speedup(last));
}

/* NaN where there is no control. */
static double share_of_solution(const Measurement *measurement)
{
    double control = median_of(measurement->control, measurement->rounds);
    return control > 0 ? control / median_of(measurement->submission, measurement->rounds) : NAN;
}

static gboolean judge_timed(Speed *speed, GError **error)
{
    Trial *trial = speed->trial;
    Timer *timer = speed->timer;
    Measurement measurements[2];
    int count = 0;
    Threshold threshold = {0};
    SpeedVerdict verdict = SPEED_MEASURE_AGAIN;
    while (verdict == SPEED_MEASURE_AGAIN && !timer_met_failure(timer)) {
        trial_stage(trial, count ? "timing again" : "timing");
        Measurement *measurement = &measurements[count++];
        if (count == 1 && speed->shared.rounds)
            *measurement = speed->shared;
        else if (!timer_measure(timer, measurement, error))
            return FALSE;
        if (timer_met_failure(timer))
            break;
        measurement->moves_too_much = moves_too_much(trial, timer->last);
        performance_keep_times(trial->record, measurement);
        if (timer->control && !speed->from_course)
            speed->calibration = learn(trial, speed->calibration, measurement);
        threshold = threshold_for(calibration_speedup(speed->calibration), trial->task->share,
                                  trial->task->required_speedup);
        timer->strict = count == 1 && performance_beats_ceilings(timer, measurement);
        measurement->is_too_good = timer->strict || outruns_solutions(speed, measurement);
        verdict = speed_decide(measurements, count, threshold);
    }
    timer_stop(timer);
    if (count == 0 || timer_met_failure(timer))
        return failure_judge(trial, timer->last, error);
    if (model_use_fails(trial, timer->last))
        return TRUE;

    decide(trial, verdict, &measurements[count - 1], threshold, timer->control != NULL);
    performance_record(trial, timer, &measurements[count - 1], threshold);
    double tuned = calibration_tuned_speedup(speed->calibration);
    json_object_set_new(trial->record->performance, "tuned_speedup",
                        json_figure(tuned > 0 ? tuned : NAN));
    remark_on_doubts(speed, measurements, count);
    speed->has_passed = verdict == SPEED_PASSED;
    speed->share = share_of_solution(&measurements[count - 1]);
    if (verdict == SPEED_SLOW)
        diagnose(trial, timer->last);
    else if (verdict == SPEED_NOT_PARALLEL)
        slowness_explain_one_thread(trial, timer->last);
    else if (!speed->has_passed)
        slowness_judge_without_clock(trial, timer->last);
    return TRUE;
}

gboolean speed_judge(Speed *speed, GError **error)
{
    Trial *trial = speed->trial;
    const char *obstacle = speed_obstacle(trial);

    if (!task_is_timed(trial->task)) {
        record_decide(trial->record, VERDICT_PASSED, CAUSE_NONE, "Right on every case.");
        if (trial->toolchain->gpu_unused)
            record_explain(trial->record, CAUSE_NONE, "It ran on the emulator, as %s.",
                           trial->toolchain->gpu_unused);
        return TRUE;
    }
    return obstacle ? judge_untimed(trial, obstacle, error) : judge_timed(speed, error);
}

void speed_review_pass(Speed *speed)
{
    if (speed->has_passed)
        slowness_judge_pass(speed->trial, speed->timer->last, speed->share);
}
