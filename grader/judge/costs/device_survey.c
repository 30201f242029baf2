#include "judge/costs/device_survey.h"

#include "base/cache.h"
#include "judge/trial/control.h"

/* The same inputs each time, so that the solution's counts can be kept. */
#define SEED 1

gboolean device_survey_parse(const char *text, DeviceSurvey *survey)
{
    int count = survey->count = 0;
    for (; text && g_ascii_isdigit(*text) && count < SL_MOST_CALL_SITES; count++) {
        CallSite *site = &survey->sites[count];
        for (int column = 0; column < SL_COLUMNS; column++) {
            char *end = NULL;
            site->of[column] = (double)g_ascii_strtoull(text, &end, 10);
            if (end == text || !*end || site->of[SL_OF_KIND] >= SL_CALL_KINDS)
                return FALSE;
            text = end + 1;
        }
    }
    survey->is_cut_short = g_strcmp0(text, SL_SURVEY_CUT) == 0;
    if (!survey->is_cut_short && g_strcmp0(text, SL_SURVEY_COMPLETE) != 0)
        return FALSE;
    survey->count = count;
    return TRUE;
}

/* A first call does what is needed only once, such as building a kernel. */
static char *count_in(const Trial *trial, Pool *pool)
{
    const Problem *problem = trial->problem;
    g_autoptr(Call) first =
        trial_try_in(trial, pool, g_array_index(problem->cases, Sizes, 0), 0, (Conditions){0});
    g_autoptr(Case) c = first && first->outcome == OUTCOME_RIGHT
                            ? case_new(problem, problem->timed, 1, NULL)
                            : NULL;
    if (!c)
        return NULL;
    case_draw(c, SEED, 0);
    g_autoptr(Call) call = pool_call(pool, c, (Conditions){.count_accesses = TRUE}, NULL);
    return call ? g_steal_pointer(&call->counts) : NULL;
}

static char *count_program(const Trial *trial, const char *program)
{
    g_autoptr(Pool) pool = pool_new(trial->builder, trial->toolchain->main, program, NULL, NULL);
    return count_in(trial, pool);
}

gboolean device_survey_submission(const Trial *trial, DeviceSurvey *survey)
{
    g_autofree char *text =
        trial->pool ? count_in(trial, trial->pool) : count_program(trial, trial->build->program);
    return device_survey_parse(text, survey);
}

gboolean device_survey_solution(const Trial *trial, DeviceSurvey *survey)
{
    survey->count = 0;
    g_autofree char *program = NULL;
    g_autoptr(Words) key = words_of(trial->task->version);
    /* A course's object file may have been built for another device. */
    if (!trial->task->solution || !control_program(trial, &program, NULL) || !program ||
        !cache_key_file(key, program, NULL))
        return FALSE;
    g_autofree char *entry = cache_entry(trial->toolchain->main->compile, key, "survey");
    g_autofree char *stored = cache_read(entry, NULL);
    if (stored)
        return device_survey_parse(stored, survey);
    g_autofree char *text = count_program(trial, program);
    if (!text || !g_str_has_suffix(text, SL_SURVEY_COMPLETE))
        return FALSE;
    cache_remember(entry, text);
    return device_survey_parse(text, survey);
}

static gboolean is_of(const CallSite *site, int kinds)
{
    return kinds >> (int)site->of[SL_OF_KIND] & 1;
}

double device_survey_total(const DeviceSurvey *survey, int kinds, SlCallColumn column)
{
    double total = 0;
    for (const CallSite *site = survey->sites; site < survey->sites + survey->count; site++)
        total += is_of(site, kinds) ? site->of[column] : 0;
    return total;
}

const CallSite *device_survey_most(const DeviceSurvey *survey, int kinds, SlCallColumn column)
{
    const CallSite *most = NULL;
    for (const CallSite *site = survey->sites; site < survey->sites + survey->count; site++)
        if (is_of(site, kinds) && (!most || site->of[column] > most->of[column]))
            most = site;
    return most;
}
