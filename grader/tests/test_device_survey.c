#include "judge/costs/device_survey.h"
#include "judge/diagnoses/offload_costs.h"

#include <criterion/criterion.h>

#define GRID (64.0 * (1 << 20))
#define LAUNCHES_AND_COPIES                                                                        \
    "0 4096 60 0 900 0 0 0 300 0 0 0 0 0\n"                                                        \
    "1 4100 1 512 0 0 0 0 0 0 0 0 0 0\n"                                                           \
    "2 4200 60 6000 0 0 0 0 0 0 0 0 0 0\n"

Test(device_survey, adds_up_the_sites_of_a_kind)
{
    DeviceSurvey survey;
    cr_assert(device_survey_parse(LAUNCHES_AND_COPIES SL_SURVEY_CUT, &survey));
    cr_expect(survey.is_cut_short);
    int copies = 1 << SL_COPIES_IN | 1 << SL_COPIES_OUT;
    cr_expect_eq(device_survey_total(&survey, copies, SL_BYTES), 6512);
    cr_expect_eq(device_survey_most(&survey, copies, SL_BYTES)->of[SL_AT_SITE], 4200);
    cr_expect_null(device_survey_most(&survey, 1 << SL_BUILDS, SL_CALLS));
}

Test(device_survey, refuses_a_damaged_report)
{
    const char *const reports[] = {NULL, "", LAUNCHES_AND_COPIES, "0 4096 60",
                                   "99 1 1 0 0 0 0 0 0 0 0 0 0 0\n" SL_SURVEY_COMPLETE};
    for (gsize i = 0; i < G_N_ELEMENTS(reports); i++) {
        DeviceSurvey survey;
        cr_expect(!device_survey_parse(reports[i], &survey) && !survey.count, "report %zu", i);
    }
}

Test(device_survey, only_a_copy_in_every_step_is_proof)
{
    cr_expect(crosses_in_every_step(61 * GRID, 2 * GRID, 60));
    cr_expect_not(crosses_in_every_step(20 * GRID, 2 * GRID, 1), "one launch has no steps");
    cr_expect_not(crosses_in_every_step(20 * GRID, 2 * GRID, 1000), "most steps copy nothing");
    cr_expect_not(crosses_in_every_step(GRID, 8, 10), "partial sums are not the data");
}
