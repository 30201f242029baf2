/* The parts of a timed round, for timer.c and timer_group.c. Round -1 is the warm-up. */
#pragma once

#include "judge/timer.h"

#include <math.h>

/* A measurement under way. A gap is how much longer the judge waited for a call than the runner
 * says it took. */
typedef struct {
    Measurement *measurement;
    double observed[ROUNDS];
    double least_gap_of_submission, most_gap_of_control;
} Tally;

Tally tally_start(Measurement *measurement);

/* Draws new input, and times the serial version on it unless its time is stored. */
void round_start(Timer *timer, int round, Tally *tally);

Conditions round_conditions(const Timer *timer);

/* Takes `call` as the timer's last. Cuts the measurement short where it has had its time. */
void round_note_submission(Timer *timer, int round, Attempt *call, Tally *tally);

/* Fails where the control's call was not right. */
gboolean round_note_control(const Timer *timer, int round, const Attempt *call, Tally *tally,
                            GError **error);

void tally_conclude(const Tally *tally, Timer *timer);
