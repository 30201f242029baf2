#include "models/opencl/oclgrind.h"

#include "base/text.h"
#include "base/tools.h"
#include "models/opencl/harness/shared.h"

#define NAME "races and bad accesses in kernels (Oclgrind)"

/* It interprets each work-item, so it gets only the small cases. They have several groups. */
#define MOST_WORK 6e4
#define MOST_SECONDS 5

void toolchain_add_oclgrind(Toolchain *toolchain)
{
    g_autofree char *oclgrind = tool_find("SPEEDLAB_OCLGRIND", "oclgrind");
    if (!oclgrind) {
        words_add(toolchain->checks_not_run, NAME ": it is not installed");
        return;
    }
    Recipe *recipe = toolchain_add_check(toolchain, NAME, PURPOSE_MEMORY | PURPOSE_RACE, NULL);
    recipe->is_run_by_model = recipe->has_checker = TRUE;
    recipe->read_report = read_oclgrind;
    /* The optimiser may move a bad read to where it does no harm. */
    words_add(recipe->wrapper, oclgrind, "--build-options", "-cl-opt-disable", "--data-races",
              "--max-errors", "1", "--num-threads", "1", "--log", SL_OCLGRIND_LOG, "--max-wgsize",
              G_STRINGIFY(SL_MOST_GROUP_ITEMS), "--local-mem-size",
              G_STRINGIFY(SL_MOST_LOCAL_BYTES));
}

/* Only a report is held against the code: a simulator may lack something, or compute it wrongly. */
static gboolean fail_to_follow(const Call *call, GError **error)
{
    g_autofree char *fatal = text_match(call->output ?: "", "FATAL ERROR.*\n\\s*(.+)", 1);
    const char *why = call_has_fault(call, SL_FAULT_UNSUPPORTED)    ? call_culprit(call)->fault_text
                      : call_has_fault(call, SL_FAULT_KERNEL_BUILD) ? "it cannot compile the kernel"
                      : call->outcome == OUTCOME_NO_START ? "it does not start on this machine"
                      : call->outcome == OUTCOME_WRONG    ? "it gave a wrong answer, and no report"
                                                          : "it stopped with no report";
    return fail(error, ERROR_UNAVAILABLE, "%.160s", fatal ? fatal : why);
}

gboolean oclgrind_check(const Trial *trial, Cancel *cancel, CheckerReport **report, GError **error)
{
    const Recipe *recipe = trial->toolchain->checks->pdata[0];
    g_autoptr(Pool) pool = pool_new(trial->builder, recipe, trial->build->program, NULL, cancel);
    Sweep sweep =
        sweep_for_check(trial->toolchain, recipe, trial->context.machine, trial->context.seed);
    sweep.most_work = MOST_WORK;
    sweep.most_seconds = MOST_SECONDS;
    g_autoptr(Call) last = sweep_run(&sweep, pool, trial->problem, NULL, error);
    if (!last || last->outcome == OUTCOME_RIGHT)
        return last != NULL;
    *report = read_oclgrind(&(CheckerOutput){last->output ?: "", trial->sources, NULL, NULL});
    /* Beside a GPU this runs ahead of the verdict. */
    gboolean is_wrong_anyway = last->outcome == OUTCOME_WRONG && !trial->toolchain->gpu &&
                               trial->record->verdict == VERDICT_WRONG;
    return *report || is_wrong_anyway || fail_to_follow(last, error);
}
