/* What offloaded code asks of the device on the timed case: see harness/checkers/device_calls.h. */
#pragma once

#include "harness/checkers/device_calls_file.h"
#include "judge/trial/trial.h"

typedef struct {
    double of[SL_COLUMNS];
} CallSite;

typedef struct {
    CallSite sites[SL_MOST_CALL_SITES];
    int count;
    gboolean is_cut_short;
} DeviceSurvey;

/* Each is FALSE, and leaves the survey empty, where the program could not be followed. */
gboolean device_survey_parse(const char *text, DeviceSurvey *survey);
gboolean device_survey_submission(const Trial *trial, DeviceSurvey *survey);
gboolean device_survey_solution(const Trial *trial, DeviceSurvey *survey);

/* `kinds` has a bit for each SlCallKind. The second gives NULL where there is no such site. */
double device_survey_total(const DeviceSurvey *survey, int kinds, SlCallColumn column);
const CallSite *device_survey_most(const DeviceSurvey *survey, int kinds, SlCallColumn column);
