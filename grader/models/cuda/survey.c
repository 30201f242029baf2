#include "models/cuda/survey.h"

#include "base/cache.h"
#include "judge/trial/control.h"

#include <string.h>

/* The same inputs each time, so that counts that depend on the data can be compared and cached. */
#define SURVEY_SEED 1

/* Indices and keys decide where a kernel goes. Other numbers seldom do, and take long to draw. */
static gboolean data_may_steer(const SlCase *spec)
{
    for (int i = 0; i < SL_MOST_ARRAYS && spec->array[i].name; i++) {
        const SlArray *array = &spec->array[i];
        if (array->role == SL_IN && array->type != SL_FLOAT && array->type != SL_DOUBLE)
            return TRUE;
    }
    return FALSE;
}

static Case *timed_case(const Trial *trial)
{
    const Problem *problem = trial->problem;
    Case *c = case_new(problem, problem->timed, 1, NULL);
    if (!c)
        return NULL;
    if (trial->toolchain->arrays_on_host || data_may_steer(&c->spec)) {
        case_draw(c, SURVEY_SEED, 0);
        return c;
    }
    g_autoptr(Case) small = case_new(problem, g_array_index(problem->cases, Sizes, 0), 1, NULL);
    if (small) {
        case_draw(small, SURVEY_SEED, 0);
        memcpy(c->spec.scalar, small->spec.scalar, sizeof c->spec.scalar);
        memcpy(c->request.scalar, small->request.scalar, sizeof c->request.scalar);
    }
    return c;
}

static char *count(const Trial *trial, const char *program)
{
    g_autoptr(Case) c = timed_case(trial);
    if (!c)
        return NULL;
    g_autoptr(Pool) pool = pool_new(trial->builder, trial->toolchain->main, program, NULL, NULL);
    Conditions conditions = {
        .shapes_only = TRUE, .count_accesses = TRUE, .with_data = data_may_steer(&c->spec)};
    g_autoptr(Call) call = pool_call(pool, c, conditions, NULL);
    return call ? g_steal_pointer(&call->counts) : NULL;
}

static Survey *read_survey(const char *text, const char *program, const Sources *sources)
{
    g_autoptr(Survey) survey = text ? survey_parse(text) : NULL;
    return survey && survey_resolve(survey, program, sources) ? g_steal_pointer(&survey) : NULL;
}

Survey *survey_submission(const Trial *trial)
{
    g_autofree char *text = count(trial, trial->build->program);
    return read_survey(text, trial->build->program, trial->sources);
}

Survey *survey_solution(const Trial *trial)
{
    g_autofree char *program = NULL;
    /* A course's object file was built for a real GPU. */
    if (!trial->task->solution || !control_program(trial, &program, NULL) || !program)
        return NULL;
    g_autoptr(Words) key = words_of(trial->task->version);
    if (!cache_key_file(key, program, NULL))
        return NULL;
    g_autofree char *entry = cache_entry(trial->toolchain->main->compile, key, "survey");
    g_autofree char *text = cache_read(entry, NULL);
    if (!text && (text = count(trial, program)) && g_str_has_suffix(text, "end\n"))
        cache_remember(entry, text);
    g_autoptr(Survey) survey = read_survey(text, program, trial->sources);
    return survey && !survey->is_cut_short ? g_steal_pointer(&survey) : NULL;
}
