/* The parts of a timed round, for timer.c and timer_group.c. Round -1 is the warm-up. */
#pragma once

#include "judge/timing/gaps.h"
#include "judge/timing/timer.h"

#include <math.h>

/* A measurement under way. */
typedef struct {
    Measurement *measurement;
    double spent_seconds; /* in the submission's calls, by the judge's clock */
    Gaps gaps[ROUNDS], control_gaps[ROUNDS];
} Tally;

Tally tally_start(const Timer *timer, Measurement *measurement);

/* Draws new input, and times the serial version on it unless its time is stored. */
void round_start(Timer *timer, int round, Tally *tally);

Conditions round_conditions(const Timer *timer);

/* Takes `call` as the timer's last. Cuts the measurement short where it has had its time. */
void round_note_submission(Timer *timer, int round, Call *call, Tally *tally);

/* Fails where the control's call was not right. */
gboolean round_note_control(const Timer *timer, int round, const Call *call, Tally *tally,
                            GError **error);

void tally_conclude(const Tally *tally, Timer *timer);
