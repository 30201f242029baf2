/*
 * The memory and race checks.
 *
 * Each check is a recipe of the toolchain: a build with a sanitizer, or the main program under a
 * tool such as compute-sanitizer. Their builds start in threads, beside the main one. They run on
 * the small cases when they are asked for: all of them once the answers are right, or one kind as
 * evidence about a failure. Each runs at most once. A check ends in one of three ways: it finds a
 * hazard, it finds nothing, or it could not run. The last is named in the record and is never a
 * grade, and a stand-in check then takes its place, where the model has one.
 */
#pragma once

#include "checkers/report.h"
#include "judge/trial/trial.h"

typedef struct {
    const Recipe *recipe;
    Call *call;            /* the one that failed, or NULL */
    CheckerReport *report; /* NULL where it failed with no checker's word on it */
} Hazard;

Safety *safety_start(Trial *trial);

/* Stops whatever is still under way. */
void safety_free(Safety *safety);

/* On a GPU that several processes may share, sets the checks running, since each takes seconds to
 * start. Returns whether it did. */
gboolean safety_run_ahead(Safety *safety);

/* Runs those checks with one of `purposes` that have not yet run. Returns the first hazard that
 * they found, preferring one with a report; or NULL. */
const Hazard *safety_check(Safety *safety, Purpose purposes);

/* Repeats the case and the workers of `call` under the thread checker, and returns what that finds,
 * or NULL. `seconds` is as in Conditions. */
CheckerReport *safety_watch_again(Safety *safety, const Call *call, double seconds);

/* Repeats the case of `call` in the build of the first check with that purpose. NULL where there is
 * none. */
Call *safety_repeat(Safety *safety, Purpose purpose, const Call *call, int workers);

/* Whether the build of a check with that purpose calls a function that fits one of `patterns`. */
gboolean safety_build_calls(Safety *safety, Purpose purpose, const Words *patterns);

/* Whether each check that was asked for has run. */
gboolean safety_is_complete(const Safety *safety);

/* Adds to the record the checks that ran, and those that could not. */
void safety_account(const Safety *safety, Record *record);

/* For the checks of a whole program too. */

/* Sets `not_run` to the reason where the check cannot use the build, which may then be NULL. */
Build *safety_build(const Builder *builder, const Recipe *recipe, const Sources *sources,
                    Cancel *cancel, char **not_run);

const char *safety_why_no_start(void);

/* NULL where the wrapper's log shows that it watched the whole run, and found nothing. */
char *safety_why_unwatched(const Recipe *recipe, const char *log);
