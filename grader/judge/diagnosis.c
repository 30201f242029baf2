#include "judge/diagnosis.h"

#include "judge/diagnoses/diagnoses.h"

/* In each list the first with clear evidence wins, so the surest and cheapest come first. */

static Diagnosis *const of_wrong_answer[] = {
    diagnose_failed_call,
    diagnose_early_read,
    diagnose_rank_mismatch,
    diagnose_not_finite,
    diagnose_work_repeated,
    diagnose_precision,
    diagnose_not_copied_back,
    diagnose_uncleared_output,
    diagnose_tail_missing,
    diagnose_not_written,
    diagnose_race,
    diagnose_bad_access,
    diagnose_uninitialised_read,
    diagnose_kept_state,
    NULL,
};

/* The ordinary build was right, so experiments on it would show nothing. */
static Diagnosis *const of_hidden_fault[] = {diagnose_race, diagnose_uninitialised_read, NULL};

static Diagnosis *const of_crash[] = {diagnose_device_pointer_on_host, diagnose_bad_launch,
                                      diagnose_race, diagnose_bad_access, NULL};

static Diagnosis *const of_hang[] = {diagnose_mpi_deadlock, diagnose_sleeping_threads, NULL};

static Diagnosis *const of_slow_call[] = {
    diagnose_mpi_deadlock,
    diagnose_sleeping_threads,
    diagnose_excess_transfer,
    diagnose_narrow_launch,
    diagnose_access_pattern,
    diagnose_poor_scaling,
    NULL,
};

static Diagnosis *const *candidates_for(const Trial *trial, const Attempt *attempt)
{
    static Diagnosis *const none[] = {NULL};
    if (attempt->recipe != trial->toolchain->main)
        return of_hidden_fault;
    switch (attempt->outcome) {
    case OUTCOME_RIGHT:
        return of_slow_call;
    case OUTCOME_WRONG:
        return of_wrong_answer;
    case OUTCOME_TIME:
        return attempt->options.timed ? of_slow_call : of_hang;
    case OUTCOME_DIED:
        return of_crash;
    case OUTCOME_FAULT:
        return attempt_has_fault(attempt, SL_FAULT_INPUT_CHANGED) ||
                       attempt_has_fault(attempt, SL_FAULT_EXIT) ||
                       attempt_has_fault(attempt, SL_FAULT_FINDING) ||
                       attempt_has_fault(attempt, SL_FAULT_KERNEL_BUILD)
                   ? none
                   : of_crash;
    default:
        return none;
    }
}

void diagnose(Trial *trial, const Attempt *attempt)
{
    trial_stage(trial, "looking for the cause");
    for (Diagnosis *const *diagnosis = candidates_for(trial, attempt); *diagnosis; diagnosis++)
        if ((*diagnosis)(trial, attempt))
            return;
}
