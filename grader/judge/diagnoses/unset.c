/* Memory that is never written, or is read before it is. The experiments change what it holds. */
#include "judge/diagnoses/diagnoses.h"

#include "base/text.h"
#include "build/lines.h"
#include "judge/finding.h"

#include <math.h>

#define LEAST_GARBAGE 1e8

static Attempt *with_zeros(const Trial *trial, const Attempt *attempt)
{
    return first_call(trial, attempt, case_sizes(attempt->c),
                      (Conditions){.workers = attempt->workers, .zeroed_memory = TRUE});
}

/* Garbage is huge, and stays so through sums. A race that happens to go right once is not. Where
 * the right value is huge too, size tells nothing. */
static gboolean has_garbage_in_it(const Attempt *attempt)
{
    if (attempt->outcome != OUTCOME_WRONG)
        return FALSE;
    const Finding *finding = &attempt->finding;
    const SlArray *array = &attempt->c->spec.array[finding->array];
    const void *actual = case_output(attempt->c, finding->array, finding->copy);
    for (gsize i = finding->mismatch.sample[0]; i <= finding->mismatch.last; i++)
        if (!(fabs(value_get(array->type, actual, i)) < LEAST_GARBAGE) &&
            fabs(value_get(array->type, attempt->c->expected[finding->array], i)) < LEAST_GARBAGE)
            return TRUE;
    return FALSE;
}

/* So that neither a race nor something kept from an earlier call is taken for this. */
static gboolean is_repeatable(const Trial *trial, const Attempt *attempt)
{
    g_autoptr(Attempt) again =
        first_call(trial, attempt, case_sizes(attempt->c), conditions_of(attempt));
    return again && same_answer(attempt, again);
}

/* Zeros would hide these too, but nothing read them: they were just left out. */
static gboolean lacks_only_zeros(const Attempt *attempt)
{
    const Finding *finding = &attempt->finding;
    const SlArray *array = &attempt->c->spec.array[finding->array];
    const void *actual = case_output(attempt->c, finding->array, finding->copy);
    for (gsize i = finding->mismatch.sample[0]; i <= finding->mismatch.last; i++)
        if (value_get(array->type, actual, i) == value_poison(array->type) &&
            value_get(array->type, attempt->c->expected[finding->array], i) != 0)
            return FALSE;
    return finding->mismatch.unwritten == finding->mismatch.wrong;
}

gboolean diagnose_uncleared_output(Trial *trial, const Attempt *attempt)
{
    if (lacks_only_zeros(attempt))
        return FALSE;
    g_autoptr(Attempt) zeroed = has_garbage_in_it(attempt) ? with_zeros(trial, attempt) : NULL;
    if (!zeroed || zeroed->outcome != OUTCOME_RIGHT || !is_repeatable(trial, attempt))
        return FALSE;
    if (!finding_explain(trial, attempt))
        record_explain(trial->record, "not-initialised",
                       "All is right if the outputs and new memory happen to hold zeros, but they "
                       "hold garbage: something is used before it is set.");
    return TRUE;
}

gboolean diagnose_not_written(Trial *trial, const Attempt *attempt)
{
    const Mismatch *mismatch = &attempt->finding.mismatch;
    const SlArray *array = &attempt->c->spec.array[attempt->finding.array];
    if (mismatch->unwritten < mismatch->wrong)
        return FALSE;
    /* Threads that race on an array may well put an old value back where it was. */
    if (array->role == SL_INOUT && has_threads(trial) && diagnose_race(trial, attempt))
        return TRUE;
    /* Garbage is so large that adding to it changes nothing: see whether zeros stay zeros. */
    g_autoptr(Attempt) zeroed = array->role == SL_OUT ? with_zeros(trial, attempt) : NULL;
    if (zeroed && zeroed->outcome == OUTCOME_WRONG &&
        zeroed->finding.array == attempt->finding.array &&
        value_get(array->type,
                  case_output(zeroed->c, attempt->finding.array, attempt->finding.copy),
                  mismatch->sample[0]) != 0)
        return FALSE;
    record_explain(trial->record, "not-written", "%s what %s held before the call.",
                   mismatch->wrong == 1 ? "It still holds" : "They still hold",
                   mismatch->wrong == 1 ? "it" : "they");
    return TRUE;
}

static gboolean explain_compiler_warning(Trial *trial, const char *pattern)
{
    g_autofree char *warning = text_match(trial->build->log, pattern, 0);
    g_autofree char *name =
        warning ? text_match(warning, "(?:\xe2\x80\x98|['\"])([]A-Za-z0-9_.[]+)", 1) : NULL;
    if (!name)
        return FALSE;
    trial->record->line = line_in_report(warning, trial->exercise->file);
    record_explain(trial->record, "not-initialised",
                   "The compiler finds that `%s` is used before it is set.", name);
    return TRUE;
}

/* The memory check's build differs from the ordinary one in filling local variables with garbage.
 */
static gboolean explain_unset_local(Trial *trial, const Attempt *attempt)
{
    const Hazard *hazard = safety_check(trial->safety, PURPOSE_MEMORY);
    gboolean checked_has_garbage = hazard && !hazard->report && hazard->recipe->compile->count &&
                                   has_garbage_in_it(hazard->attempt) &&
                                   hazard->attempt->finding.mismatch.unwritten == 0;
    if (!checked_has_garbage && !has_garbage_in_it(attempt))
        return FALSE;
    if (explain_compiler_warning(trial, "^.*may be used uninitialized.*$"))
        return TRUE;
    if (!checked_has_garbage || (attempt != hazard->attempt && has_garbage_in_it(attempt)))
        return FALSE;
    record_explain(
        trial->record, "not-initialised",
        "When local variables start as garbage, so does the answer: one is read before it is set.");
    return TRUE;
}

gboolean diagnose_uninitialised_read(Trial *trial, const Attempt *attempt)
{
    if (finding_explain(trial, attempt) ||
        explain_compiler_warning(trial, "^.*is used (uninitialized|before its value is set).*$") ||
        explain_unset_local(trial, attempt))
        return TRUE;
    g_autoptr(Attempt) zeroed = has_garbage_in_it(attempt) ? with_zeros(trial, attempt) : NULL;
    if (!zeroed || zeroed->outcome > OUTCOME_WRONG || same_answer(attempt, zeroed) ||
        !is_repeatable(trial, attempt))
        return FALSE;
    record_explain(trial->record, "not-initialised",
                   "The answer changes with what the outputs and new memory hold at the start: "
                   "something is read before it is set.");
    return TRUE;
}
