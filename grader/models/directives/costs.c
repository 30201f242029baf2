#include "models/directives/costs.h"

#include "judge/trial/emulated_trial.h"
#include "models/directives/directives.h"

void directives_count_costs(Trial *trial, const Call *timed, Costs *costs)
{
    (void)timed;
    const Directives *directives = trial->toolchain->model->details;
    Machine machine;
    gboolean is_emulated = trial->toolchain->placement == PLACEMENT_EMULATOR;
    g_autoptr(Trial) beside =
        is_emulated ? NULL
                    : emulated_trial(&trial->context, trial->task, trial->sources, &machine, NULL);
    if (is_emulated || beside)
        count_device_costs(trial, is_emulated ? trial : beside, directives->terms, costs);
}

void directives_read_survey(const Trial *trial, const char *counts, Costs *costs)
{
    const Directives *directives = trial->toolchain->model->details;
    read_device_survey(trial, counts, directives->terms, costs);
}
