#include "judge/diagnoses/compiler.h"

#include "base/text.h"
#include "causes/compiler_advice.h"
#include "languages/characters.h"

#include <string.h>

/* A message that quotes the compiler has no full stop. */
static void end_sentence(Record *record)
{
    g_autofree char *message = record->message;
    record->message = g_strconcat(message, g_str_has_suffix(message, ".") ? "" : ".", NULL);
}

/* The compiler chose the line. Its message shows such a character as a number, or not at all. */
static gboolean explain_pasted_character(Trial *trial, Location place)
{
    g_autofree char *line = location_line(place, trial->sources);
    const Lookalike *character = line ? lookalike_in(line) : NULL;
    if (!character)
        return FALSE;
    g_autofree char *where = location_text(place, trial->sources, NULL);
    end_sentence(trial->record);
    record_explain(trial->record, CAUSE_NONE,
                   "In %s there is %s (U+%04X), as in text that is pasted from a PDF, a slide or a "
                   "web page.",
                   where, character->name, character->code);
    record_advise(trial->record, "%s Check the other lines that you pasted too.", character->cure);
    return TRUE;
}

static void explain_error(Trial *trial)
{
    Record *record = trial->record;
    g_autofree char *error = trial->task->language->first_error(trial->build->log);
    if (!error || record->cause)
        return;
    if (explain_pasted_character(trial, record->location) || record->advice)
        return;
    record->advice = advice_for_error(strstr(trial->build->log, error));
}

/* The mistakes that a missing directive leads to. */
static gboolean directive_may_explain(Cause cause)
{
    return cause == CAUSE_NONE || cause == CAUSE_NOT_PARALLEL || cause == CAUSE_MODEL_NOT_USED ||
           cause == CAUSE_DATA_RACE || cause == CAUSE_WORK_REPEATED ||
           cause == CAUSE_MISSING_WAIT || cause == CAUSE_EXCESS_TRANSFER ||
           cause == CAUSE_NOT_COPIED_BACK || cause == CAUSE_NOT_MAPPED;
}

static gboolean explain_ignored_directive(Trial *trial)
{
    g_autofree char *warning = ignored_directive_in(trial->build->log);
    Location place = location_in_report(warning ? warning : "", trial->sources);
    if (!place.line || !directive_may_explain(trial->record->cause))
        return FALSE;
    g_autofree char *where = location_text(place, trial->sources, NULL);
    record_explain(trial->record, CAUSE_NONE, "The compiler ignored the directive in %s.", where);
    trial->record->location = place;
    if (!explain_pasted_character(trial, place))
        record_advise(trial->record,
                      "Check the spelling of that directive, and that it belongs to %s.",
                      trial->task->model->title);
    return TRUE;
}

static void explain_warning(Trial *trial)
{
    Record *record = trial->record;
    const char *advice = NULL;
    g_autofree char *warning = telling_warning_in(trial->build->log, &advice);
    Location place = location_in_report(warning ? warning : "", trial->sources);
    /* A checker that has named the line and the cure needs no guess about another line. */
    gboolean is_explained = record->verdict == VERDICT_UNSAFE && record->advice &&
                            record->location.line && record->location.line != place.line;
    if (!place.line || is_explained)
        return;
    g_autofree char *where = location_text(place, trial->sources, NULL);
    g_autofree char *words = text_match(warning, "warning(?: #[\\w-]+)?: (.*?)(?: \\[-W.*)?$", 1);
    g_autofree char *valid = g_utf8_make_valid(words, (gssize)strnlen(words, 200));
    record_explain(record, CAUSE_NONE, "The compiler warned about %s: %s.", where, valid);
    if (!record->location.line)
        record->location = place;
    /* An experiment's advice is the surer one. */
    if (!record->advice)
        record_advise(record, "%s", advice);
}

void explain_compiler_messages(Trial *trial)
{
    Record *record = trial->record;
    if (!trial->build)
        return;
    if (trial->build->result != BUILT)
        explain_error(trial);
    else if (record->verdict == VERDICT_COMPILE_ERROR && !record->advice)
        record->advice = advice_for_error(record->message); /* of a kernel, built at run time */
    else if (!explain_ignored_directive(trial) && !record->cause &&
             (record->verdict == VERDICT_WRONG || record->verdict == VERDICT_CRASHED ||
              record->verdict == VERDICT_UNSAFE || record->verdict == VERDICT_TIMEOUT))
        explain_warning(trial);
}
