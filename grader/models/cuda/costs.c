/* Why a right CUDA program is slow, by the emulator's counts, which need no right to the GPU's. */
#include "models/cuda/cuda.h"

#include "judge/trial/emulated_trial.h"
#include "models/cuda/comparison.h"
#include "models/cuda/counts.h"
#include "models/cuda/resources.h"

void cuda_count_costs(Trial *trial, const Call *timed, Costs *costs)
{
    Machine machine;
    gboolean is_emulated = trial->toolchain->placement == PLACEMENT_EMULATOR;
    g_autoptr(Trial) beside =
        is_emulated ? NULL
                    : emulated_trial(&trial->context, trial->task, trial->sources, &machine, NULL);
    const Trial *emulated = is_emulated ? trial : beside;
    g_autoptr(Survey) own = emulated ? survey_submission(emulated) : NULL;
    if (!own) {
        if (trial->task->fails_on->count)
            words_add(trial->record->checks_not_run,
                      "the causes that fail this exercise: the emulator cannot count this program");
        return;
    }
    if (timed)
        resources_add(own, emulated->build->program, trial);
    g_autoptr(Survey) solution = survey_solution(emulated);
    Comparison comparison = comparison_of(trial, own, solution);
    find_launch_costs(&comparison, costs);
    find_memory_costs(&comparison, costs);
    find_instruction_costs(&comparison, costs);
    if (costs->len)
        trial->record->counts = counts_of_emulated(emulated, NULL);
}

void cuda_read_survey(const Trial *trial, const char *counts, Costs *costs)
{
    g_autoptr(Survey) survey = survey_parse(counts);
    if (!survey || !survey_resolve(survey, trial->build->program, trial->sources))
        return;
    Comparison comparison = comparison_of(trial, survey, NULL);
    find_low_occupancy(&comparison, costs);
    find_memory_costs(&comparison, costs);
}
