/* What the costs do to a verdict. A stand-in model reports them, so nothing is built or timed. */
#include "tests/support.h"

#include "compile/toolchain.h"
#include "judge/diagnoses/diagnoses.h"
#include "judge/diagnoses/slowness.h"

static struct {
    Cause cause;
    double factor;
    gboolean is_proof;
} found[3];
static int times_counted;

static void count_costs(Trial *trial, const Call *timed, Costs *costs)
{
    (void)trial, (void)timed;
    times_counted++;
    for (int i = 0; found[i].cause; i++)
        costs_add(costs, found[i].cause, (Location){"a.c", i + 1}, found[i].factor, "Count %d.",
                  i + 1)
            ->is_proof = found[i].is_proof;
}

static const ModelHooks hooks = {.count_costs = count_costs};
static const Model model = {.name = "stand-in", .hooks = &hooks};
static Toolchain toolchain = {.model = &model};
static Task *task;
static Trial trial;

static void start(Verdict verdict, double share)
{
    task = task_new("stand-in", &model, "a.c");
    task->share = share;
    trial = (Trial){.task = task, .toolchain = &toolchain, .record = record_new(task->name, 1)};
    trial.sources = sources_add_text(sources_new(), "a.c", "");
    record_decide(trial.record, verdict, CAUSE_NONE, "Right.");
}

static void finish(void)
{
    record_free(trial.record);
    sources_free(trial.sources);
    task_free(task);
}

static void find(int place, Cause cause, double factor)
{
    found[place].cause = cause;
    found[place].factor = factor;
}

TestSuite(slowness, .fini = finish);

Test(slowness, the_largest_cost_is_the_cause)
{
    start(VERDICT_CORRECT, 0.3);
    find(0, CAUSE_OVERHEAD, 1.6);
    find(1, CAUSE_FALSE_SHARING, 4);
    slowness_judge_without_clock(&trial, NULL);
    cr_expect_eq(trial.record->verdict, VERDICT_CORRECT);
    cr_expect_eq(trial.record->cause, CAUSE_FALSE_SHARING);
    cr_expect_eq(trial.record->location.line, 2);
}

Test(slowness, a_cost_that_the_threshold_allows_is_only_headroom)
{
    start(VERDICT_CORRECT, 0.05);
    find(0, CAUSE_NOT_VECTORISED, 4);
    slowness_judge_without_clock(&trial, NULL);
    cr_expect_eq(trial.record->cause, CAUSE_NONE);
    assert_has(trial.record->headroom, "Count 1.");
}

Test(slowness, a_proof_needs_no_clock_unless_the_course_has_its_own_threshold)
{
    start(VERDICT_CORRECT, 0.3);
    find(0, CAUSE_NOT_PARALLEL, 100);
    found[0].is_proof = TRUE;
    task->required_speedup = 0.1;
    slowness_judge_without_clock(&trial, NULL);
    cr_expect_eq(trial.record->verdict, VERDICT_CORRECT);
    task->required_speedup = 0;
    slowness_judge_without_clock(&trial, NULL);
    cr_expect_eq(trial.record->verdict, VERDICT_SLOW);
}

Test(slowness, only_a_pass_far_behind_the_solution_is_counted)
{
    start(VERDICT_PASSED, 0.2);
    find(0, CAUSE_LOW_REUSE, 2);
    slowness_judge_pass(&trial, NULL, 0.6);
    cr_expect(times_counted == 0 && !trial.record->headroom);
    slowness_judge_pass(&trial, NULL, 0.4);
    cr_expect(trial.record->verdict == VERDICT_PASSED && trial.record->cause == CAUSE_NONE);
    assert_has(trial.record->headroom, "40% of the solution's speed. Count 1.");
}

Test(slowness, a_pass_far_behind_fails_if_its_data_crosses_in_every_step)
{
    start(VERDICT_PASSED, 0.15);
    find(0, CAUSE_EXCESS_TRANSFER, 30);
    slowness_judge_pass(&trial, NULL, 0.2);
    cr_expect_eq(trial.record->verdict, VERDICT_PASSED);
    g_clear_pointer(&trial.record->headroom, g_free);
    found[0].is_proof = TRUE;
    slowness_judge_pass(&trial, NULL, 0.2);
    cr_expect(trial.record->verdict == VERDICT_SLOW &&
              trial.record->cause == CAUSE_EXCESS_TRANSFER);
}

Test(slowness, a_cause_that_is_ruled_out_fails_a_fast_program)
{
    start(VERDICT_PASSED, 0.2);
    words_add(task->fails_on, "bank-conflicts");
    find(0, CAUSE_OVERHEAD, 2);
    slowness_judge_pass(&trial, NULL, 1);
    cr_expect_eq(trial.record->verdict, VERDICT_PASSED);
    find(1, CAUSE_BANK_CONFLICTS, 1.05);
    slowness_judge_pass(&trial, NULL, 1);
    cr_expect(trial.record->verdict == VERDICT_SLOW && trial.record->cause == CAUSE_BANK_CONFLICTS);
}

Test(slowness, a_cause_that_is_allowed_fails_nothing_by_itself)
{
    start(VERDICT_SLOW, 0.04);
    words_add(task->allows, "not-vectorised");
    trial.record->speedup = 1;
    trial.record->required_speedup = 1.3;
    find(0, CAUSE_NOT_VECTORISED, 8);
    find(1, CAUSE_OVERHEAD, 2);
    cr_assert(diagnose_costs(&trial, NULL));
    cr_expect(trial.record->verdict == VERDICT_SLOW && trial.record->cause == CAUSE_OVERHEAD);
    find(1, CAUSE_NONE, 0);
    cr_assert(diagnose_costs(&trial, NULL));
    cr_expect(trial.record->verdict == VERDICT_CORRECT && trial.record->cause == CAUSE_NONE);
}

Test(fails_on, names_the_causes_that_counts_can_show, SANDBOXED)
{
    copy_course("[speed]\ncase = n=1000\nshare = 0.3\nfails_on = Overhead; data-race\n");
    g_autoptr(Run) run = speedlab("check", "omp-multiple", "--file", MULTIPLE_SOLUTION);
    assert_status(run, 2);
    assert_has(run->err, "has \"data-race\"");
    assert_has(run->err, "false-sharing");
}
