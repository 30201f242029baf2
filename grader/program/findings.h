/* Says why a run of a program failed, in words about its author's lines. */
#pragma once

#include "program/launch.h"

#define GIVE_INPUT "Give it its input, as in `speedlab run FILE < input.txt`."

/* What a checker or a watch found, or NULL. `log` is what the program printed to standard error,
 * and `evidence` is the folder that SL_EVIDENCE_VARIABLE named. `reader` and `log` may be NULL.
 * Needs no trial, so it serves a program that was built and run elsewhere too. */
CheckerReport *findings_read(const char *evidence, const char *executable, const Sources *sources,
                             ReportReader *reader, const char *log);

/* Decides `record` for a run that did not end well: a finding, a crash, a hang or an exit status.
 * Adds the advice. Uses only `ending`, `status`, `log`, `executable` and `evidence` of a run that
 * exited, so a caller may fill those in. `reader` may be NULL. */
void findings_judge(Record *record, const ProgramRun *run, const Sources *sources,
                    const Model *model, Placement placement, ReportReader *reader);

/* The same with only the advice that comes from the evidence, as more may be learned. */
void findings_describe(Record *record, const ProgramRun *run, const Sources *sources,
                       const Model *model, Placement placement, ReportReader *reader);

/* Gives a checker's account of the fault. A crash or a deadlock keeps its verdict. */
void findings_take_report(Record *record, const CheckerReport *report);

/* Adds what the watches say that they did not check, each as "name: reason". */
void findings_add_left_out(Words *checks, const ProgramRun *run);

/* What went wrong, in one or two sentences, for a tool that cannot go on after such a run. */
char *findings_summary(const Trial *trial, const ProgramRun *run);
