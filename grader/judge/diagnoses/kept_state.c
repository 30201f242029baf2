/* An answer that depends on earlier calls. It has no cause of its own, but is worth telling. */
#include "judge/diagnoses/diagnoses.h"

#define PROGRAMS 2
#define LATER_CALLS 3

static gboolean goes_wrong_after_first_call(const Trial *trial, const Call *call)
{
    g_autoptr(Pool) pool = pool_new(trial->builder, call->recipe, call->program, NULL, NULL);
    g_autoptr(Case) c = case_new(trial->problem, case_sizes(call->c), call->ranks, NULL);
    for (guint draw = 0; c && draw <= LATER_CALLS; draw++) {
        case_draw(c, trial->context.seed, call->c->draw + draw);
        case_solve(c);
        g_autoptr(Call) next = pool_call(pool, c, conditions_of(call), NULL);
        if (!next || next->outcome != OUTCOME_RIGHT)
            return next && draw > 0;
    }
    return FALSE;
}

gboolean diagnose_kept_state(Trial *trial, const Call *call)
{
    for (int program = 0; program < PROGRAMS; program++)
        if (!goes_wrong_after_first_call(trial, call))
            return FALSE;
    record_explain(trial->record, CAUSE_NONE,
                   "This case is right as a program's first call, and wrong after other calls.");
    record_advise(trial->record, "Look for what is kept from call to call: a static or global "
                                 "variable, or data left on the GPU. Each call gets new input.");
    return TRUE;
}
