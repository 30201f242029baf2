/* Explains a failure by what the emulated device saw, also where the failure was on a GPU. */
#include "models/directives/hooks.h"

#include "checkers/evidence.h"
#include "judge/diagnoses/failure.h"
#include "judge/trial/emulated_trial.h"
#include "judge/trial/finding.h"
#include "models/directives/costs.h"
#include "models/directives/timeline.h"

#define MOST_WORK 1e5
#define MOST_SECONDS 1

gboolean directives_ask_emulator(Trial *trial)
{
    Machine machine;
    g_autoptr(Trial) emulated =
        emulated_trial(&trial->context, trial->task, trial->sources, &machine, NULL);
    if (!emulated)
        return FALSE;
    emulated->pool = pool_new(emulated->builder, emulated->toolchain->main,
                              emulated->build->program, NULL, NULL);
    Sweep sweep = sweep_for_answers(emulated->toolchain, &machine, trial->context.seed);
    sweep.most_work = MOST_WORK;
    sweep.most_seconds = MOST_SECONDS;
    g_autoptr(Call) last = sweep_run(&sweep, emulated->pool, emulated->problem, NULL, NULL);
    if (last && last->outcome == OUTCOME_WRONG)
        return finding_explain(trial, last);
    g_autoptr(CheckerReport) report =
        last && call_has_fault(last, SL_FAULT_FINDING)
            ? evidence_finding(call_culprit(last), last->program, trial->sources)
            : NULL;
    if (report)
        failure_take_report(trial, report);
    return report != NULL;
}

static gboolean diagnose_wrong_answer(Trial *trial, const Call *call)
{
    return trial->toolchain->gpu ? directives_ask_emulator(trial) : finding_explain(trial, call);
}

static gboolean diagnose_crash(Trial *trial, const Call *call)
{
    (void)call;
    return trial->toolchain->gpu && directives_ask_emulator(trial);
}

const ModelHooks directives_hooks = {
    .run_check = emulated_find_race,
    .of_wrong_answer = diagnose_wrong_answer,
    .of_crash = diagnose_crash,
    .count_costs = directives_count_costs,
    .read_survey = directives_read_survey,
    .watch_timeline = directives_watch_timeline,
};
