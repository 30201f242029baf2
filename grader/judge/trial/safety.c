#include "judge/trial/safety.h"

#include "base/parallel.h"
#include "base/text.h"
#include "checkers/evidence.h"
#include "judge/trial/hooks.h"

#include <sys/resource.h>

typedef struct {
    Safety *safety;
    Hazard hazard;
    GThread *thread;
    Build *build;
    gboolean begun;
    gboolean is_needless;
    gboolean asked; /* and so has ended */
    char *not_run;  /* why not */
    gboolean strained;
} Check;

struct Safety {
    Trial *trial;
    Cancel *cancel;
    guint count;
    Check *checks;
};

static char *why_not_built(const char *log)
{
    g_autofree char *library = text_match(log, "cannot find \\S*(?:-l|lib)((?:a|t|ub)san)", 1);
    if (library)
        return g_strdup_printf("the compiler lacks lib%s, which is a package of its own on "
                               "RHEL. Install that, or load another GCC's module",
                               library);
    g_autofree char *reason = text_match(log, "(error|cannot find).*", 0);
    return g_strdup_printf("its build failed (%.120s)", reason ? reason : "no reason given");
}

Build *safety_build(const Builder *builder, const Recipe *recipe, const Sources *sources,
                    Cancel *cancel, char **not_run)
{
    g_autoptr(GError) error = NULL;
    Build *build = builder_build(builder, recipe, sources, cancel, &error);
    if (!build) {
        *not_run = g_strdup(error->message);
    } else if (build->result != BUILT) {
        *not_run = why_not_built(build->log);
    } else {
        g_autoptr(Words) patterns = words_split(recipe->blind_to, " ");
        const char *call = words_first_match(build->calls, patterns);
        if (call)
            *not_run = g_strdup_printf("it cannot follow %s, which this file's code calls", call);
    }
    return build;
}

static gpointer build_check(gpointer data)
{
    Check *check = data;
    const Trial *trial = check->safety->trial;
    check->build = safety_build(trial->builder, check->hazard.recipe, trial->sources,
                                check->safety->cancel, &check->not_run);
    return NULL;
}

Safety *safety_start(Trial *trial)
{
    const GPtrArray *recipes = trial->toolchain->checks;
    Safety *safety = g_new(Safety, 1);
    *safety = (Safety){trial, cancel_new(), recipes->len, g_new0(Check, recipes->len)};
    for (guint i = 0; i < safety->count; i++) {
        Check *check = &safety->checks[i];
        check->safety = safety;
        check->hazard.recipe = recipes->pdata[i];
        if (check->hazard.recipe->compile->count && !check->hazard.recipe->stands_in)
            check->thread = thread_start("build", build_check, check);
    }
    return safety;
}

static void join(Check *check)
{
    thread_join(g_steal_pointer(&check->thread));
}

void safety_free(Safety *safety)
{
    cancel_request(safety->cancel);
    for (guint i = 0; i < safety->count; i++) {
        Check *check = &safety->checks[i];
        join(check);
        g_clear_pointer(&check->build, build_free);
        g_clear_pointer(&check->hazard.call, call_free);
        g_clear_pointer(&check->hazard.report, checker_report_free);
        g_free(check->not_run);
    }
    cancel_free(safety->cancel);
    g_free(safety->checks);
    g_free(safety);
}

static gboolean passed_a_limit(const Call *call)
{
    return call->outcome == OUTCOME_TIME || call->outcome == OUTCOME_MEMORY;
}

const char *safety_why_no_start(void)
{
    struct rlimit addresses;
    return getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY
               ? "it does not start with a limit on address space. Try `ulimit -v unlimited`"
               : "it does not start on this machine";
}

/* With no report, a checked run's failure may be the checker's own, which must not be a grade. */
static const char *excuse_for(const Recipe *recipe, const Call *call)
{
    if (call->outcome == OUTCOME_NO_START && recipe->has_checker)
        return safety_why_no_start();
    if (passed_a_limit(call))
        return "it passed its limit of time or memory";
    if (call->outcome != OUTCOME_WRONG && recipe->has_checker)
        return "it stopped with no report";
    return NULL;
}

char *safety_why_unwatched(const Recipe *recipe, const char *log)
{
    if (!recipe->attached)
        return NULL;
    g_autofree char *complaint = text_match(log, "\\b(?:Error|Fatal): *(.+?)[. ]*$", 1);
    g_autofree char *clean = text_match(log, recipe->attached, 0);
    if (complaint)
        return g_strdup_printf("it did not watch the whole run, and said: %.160s", complaint);
    return clean ? NULL : g_strdup("it did not confirm that it watched the run");
}

/* A watch of the harness refuses a call. Where the watches are the checker, a doubt of theirs is
 * its report too, if the call has failed. */
static CheckerReport *finding_of(const Trial *trial, const Call *call)
{
    if (call_has_fault(call, SL_FAULT_FINDING))
        return evidence_finding(call_culprit(call), call->program, trial->sources);
    if (!call->recipe->harness_files->count || call->outcome == OUTCOME_RIGHT)
        return NULL;
    CheckerReport *report = NULL;
    for (int rank = 0; rank < call->ranks && !report; rank++)
        report = evidence_finding(&call->status[rank], call->program, trial->sources);
    return report;
}

static gpointer run_check(gpointer data)
{
    Check *check = data;
    const Trial *trial = check->safety->trial;
    const Recipe *recipe = check->hazard.recipe;
    const char *program = (check->build ? check->build : trial->build)->program;
    g_autoptr(Pool) pool = pool_new(trial->builder, recipe, program, NULL, check->safety->cancel);
    Sweep sweep =
        sweep_for_check(trial->toolchain, recipe, trial->context.machine, trial->context.seed);
    g_autoptr(GError) error = NULL;
    g_autoptr(Call) last = sweep_run(&sweep, pool, trial->problem, NULL, &error);
    if (!last) {
        check->not_run = g_strdup(error->message);
        return NULL;
    }
    /* A wrapper reports when the runner ends; a checker that is linked in, as it finds a fault. */
    g_autofree char *log = recipe->wrapper->count ? pool_finish(pool) : g_strdup("");
    g_autofree char *text = g_strconcat(log, last->log ? last->log : "",
                                        last->runner_lives ? NULL : last->output, NULL);
    /* A library may trip a checker as it starts, which is not the submission's doing. */
    if (recipe->read_report && last->outcome != OUTCOME_NO_START)
        check->hazard.report =
            recipe->read_report(&(CheckerOutput){text, trial->sources, program, last->maps});
    if (!check->hazard.report)
        check->hazard.report = finding_of(trial, last);
    if (last->outcome == OUTCOME_RIGHT) {
        check->not_run = check->hazard.report ? NULL : safety_why_unwatched(recipe, log);
        return NULL;
    }
    if (!check->hazard.report)
        check->not_run = g_strdup(excuse_for(recipe, last));
    check->strained = check->not_run && (call_points_at_machine(last) || passed_a_limit(last));
    if (!check->not_run)
        check->hazard.call = g_steal_pointer(&last);
    return NULL;
}

static gpointer run_by_model(gpointer data)
{
    Check *check = data;
    g_autoptr(GError) error = NULL;
    const Trial *trial = check->safety->trial;
    if (!hooks_of(trial->task)
             ->run_check(trial, check->safety->cancel, &check->hazard.report, &error))
        check->not_run = g_strdup(error->message);
    return NULL;
}

static void begin(Check *check)
{
    if (check->begun)
        return;
    join(check);
    check->begun = TRUE;
    const Recipe *recipe = check->hazard.recipe;
    check->is_needless =
        recipe->applies_to && !recipe->applies_to(check->safety->trial->build->object);
    if (!check->not_run && !check->is_needless)
        check->thread =
            thread_start("check", recipe->is_run_by_model ? run_by_model : run_check, check);
}

gboolean safety_run_ahead(Safety *safety)
{
    const Gpu *gpu = safety->trial->toolchain->gpu;
    if (!gpu || !gpu_can_be_shared(gpu))
        return FALSE;
    for (guint i = 0; i < safety->count; i++)
        if (safety->checks[i].hazard.recipe->compile->count == 0)
            begin(&safety->checks[i]);
    return TRUE;
}

static gboolean needs_stand_in(const Check *check, const Check *before)
{
    /* A bad access that is known already may be what stopped the check. */
    for (const Check *other = check->safety->checks; other < check; other++)
        if (other->asked && !other->thread && other->hazard.report)
            return FALSE;
    g_autoptr(Words) patterns = words_split(check->hazard.recipe->also_for, " ");
    return before->not_run || words_first_match(check->safety->trial->build->calls, patterns);
}

const Hazard *safety_check(Safety *safety, Purpose purposes)
{
    const Gpu *gpu = safety->trial->toolchain->gpu;
    gboolean one_at_a_time = gpu && !gpu_can_be_shared(gpu);
    if (one_at_a_time)
        pool_stop(safety->trial->pool);
    for (guint i = 0; i < safety->count; i++) {
        Check *check = &safety->checks[i];
        if (!(check->hazard.recipe->purpose & purposes) || check->hazard.recipe->stands_in)
            continue;
        check->asked = TRUE;
        begin(check);
        if (one_at_a_time)
            join(check);
    }
    const Hazard *found = NULL;
    for (guint i = 0; i < safety->count; i++) {
        Check *check = &safety->checks[i];
        if (!(check->hazard.recipe->purpose & purposes))
            continue;
        if (check->hazard.recipe->stands_in && !check->asked &&
            needs_stand_in(check, &safety->checks[i - 1])) {
            check->asked = TRUE;
            build_check(check);
            begin(check);
        }
        join(check);
        safety->trial->strained |= check->strained;
        if (check->hazard.report ? !found || !found->report : check->hazard.call && !found)
            found = &check->hazard;
    }
    return found;
}

CheckerReport *safety_watch_again(Safety *safety, const Call *call, double seconds)
{
    const Trial *trial = safety->trial;
    for (Check *check = safety->checks; check < safety->checks + safety->count; check++) {
        if (!check->hazard.recipe->harness_files->count)
            continue;
        join(check);
        if (check->not_run || !check->build)
            return NULL;
        g_autoptr(Pool) pool =
            pool_new(trial->builder, check->hazard.recipe, check->build->program, NULL, NULL);
        for (int repeat = 0; repeat < check->hazard.recipe->repeats; repeat++) {
            g_autoptr(Call) again =
                trial_try_in(trial, pool, case_sizes(call->c), call->c->draw,
                             (Conditions){.workers = call->workers, .seconds = seconds});
            if (!again || again->outcome != OUTCOME_RIGHT)
                return again ? finding_of(trial, again) : NULL;
        }
    }
    return NULL;
}

Call *safety_repeat(Safety *safety, Purpose purpose, const Call *call, int workers)
{
    const Trial *trial = safety->trial;
    for (Check *check = safety->checks; check < safety->checks + safety->count; check++) {
        if (check->hazard.recipe->purpose != purpose)
            continue;
        join(check);
        if (check->not_run || !check->build)
            return NULL;
        g_autoptr(Pool) pool =
            pool_new(trial->builder, check->hazard.recipe, check->build->program, NULL, NULL);
        return trial_try_in(trial, pool, case_sizes(call->c), call->c->draw,
                            (Conditions){.workers = workers});
    }
    return NULL;
}

gboolean safety_build_calls(Safety *safety, Purpose purpose, const Words *patterns)
{
    for (Check *check = safety->checks; check < safety->checks + safety->count; check++) {
        if (check->hazard.recipe->purpose != purpose)
            continue;
        join(check);
        if (check->build && check->build->result == BUILT &&
            words_first_match(check->build->calls, patterns))
            return TRUE;
    }
    return FALSE;
}

gboolean safety_is_complete(const Safety *safety)
{
    for (guint i = 0; i < safety->count; i++)
        if (safety->checks[i].asked && safety->checks[i].not_run)
            return FALSE;
    return TRUE;
}

void safety_account(const Safety *safety, Record *record)
{
    for (guint i = 0; i < safety->count; i++) {
        const Check *check = &safety->checks[i];
        if (check->asked && check->not_run)
            words_addf(record->checks_not_run, "%s: %s", check->hazard.recipe->name,
                       check->not_run);
        else if (check->asked && !check->is_needless)
            words_add(record->checks_run, check->hazard.recipe->name);
    }
}
