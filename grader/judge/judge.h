/* From a submission to a result record. */
#pragma once

#include "judge/trial/trial.h"

/* A machine that fails or lacks a tool gives a record too, with no grade. NULL and `error` are for
 * broken settings and for Ctrl-C. */
json_t *judge_file(const Context *context, const Task *task, const char *path, GError **error);

/* The same for files in memory. */
json_t *judge_sources(const Context *context, const Task *task, const Sources *sources,
                      GError **error);

/* The same in steps, for a class: many may be built and checked at once, and none is timed beside
 * another. A step does nothing once there is a verdict. */
typedef struct Judging Judging;

/* Builds it. `task` must outlive the judging. */
Judging *judging_start(const Context *context, const Task *task, const Sources *sources);
void judging_free(Judging *judging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judging, judging_free)

/* The GPU that the next step will use, or NULL. */
const Gpu *judging_gpu(const Judging *judging);

/* Once it has built: why its speed cannot be judged on this machine, or NULL. */
const char *judging_speed_obstacle(const Judging *judging);

/* Checks answers and safety. TRUE where it is still to be timed. */
gboolean judging_check(Judging *judging);

/* Whether a crowded machine could explain what the check found, or what it left out. */
gboolean judging_may_need_room(const Judging *judging);

/* Whether it failed in a way that a fault of the machine would explain, had that passed before the
 * control ran. Such a submission is judged once more, and the second verdict stands. */
gboolean judging_is_unconfirmed(const Judging *judging);

void judging_time(Judging *judging);

/* The same for several of one exercise and seed, in less time. Their first measurements are made in
 * shared rounds, and what needs no clock is done for `workers` of them at once. */
void judging_time_group(Judging **judgings, guint count, guint workers);

json_t *judging_record(Judging *judging, GError **error);

/* A fault that comes and goes looks the same as one that the machine caused, so a person decides:
 * notes a `first` failure in the `review` of a record with another verdict. `record` may be NULL.
 */
void judge_mention_first_failure(json_t *record, const json_t *first, const char *when);

/* A fresh seed. */
guint32 judge_new_seed(void);
