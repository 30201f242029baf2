#include "judge/cases/problem.h"

#include "base/text.h"
#include "compile/builder.h"
#include "judge/cases/problem_check.h"

#include <dlfcn.h>
#include <stdlib.h>

/* A timed case is sized for this many cores, and grows in step beyond. */
#define CORES_OF_A_TIMED_CASE 4

static Words *size_names(const Problem *problem)
{
    Words *names = words_new();
    for (int i = 0; i < SL_MOST_SIZES && problem->is->size_names[i]; i++)
        words_add(names, problem->is->size_names[i]);
    return names;
}

static int size_index(const Problem *problem, const Task *task, const char *name, GError **error)
{
    g_autoptr(Words) names = size_names(problem);
    for (guint i = 0; i < names->count; i++)
        if (g_ascii_strcasecmp(names->items[i], name) == 0)
            return (int)i;
    g_autofree char *cure = text_choices(name, (const char *const *)names->items);
    fail(error, ERROR_USAGE, "cannot use %s: its problem has no size `%s`. %s", task->origin, name,
         cure);
    return -1;
}

static gboolean read_sizes(const Problem *problem, const Task *task, const Words *given,
                           Sizes *sizes, GError **error)
{
    for (char **item = given->items; *item; item++) {
        g_auto(GStrv) pair = g_strsplit(*item, "=", 2);
        int index = size_index(problem, task, pair[0], error);
        if (index < 0)
            return FALSE;
        sizes->size[index] = strtol(pair[1], NULL, 10);
    }
    return TRUE;
}

static gboolean choose_cases(Problem *problem, const Task *task, GError **error)
{
    Sizes smallest = {{0}};
    if (!read_sizes(problem, task, task->smallest, &smallest, error))
        return FALSE;
    for (const long(*row)[SL_MOST_SIZES] = problem->is->cases; (*row)[0]; row++) {
        gboolean wanted = TRUE;
        for (int i = 0; i < SL_MOST_SIZES; i++)
            wanted = wanted && (*row)[i] >= smallest.size[i];
        if (wanted)
            g_array_append_vals(problem->cases, *row, 1);
    }
    return problem->cases->len > 0 ||
           fail(error, ERROR_USAGE, "cannot use %s: no case is left to check. Lower `smallest`.",
                task->origin);
}

gboolean problem_timed_sizes(const Problem *problem, const Task *task, int cores, Sizes *sizes,
                             GError **error)
{
    *sizes = (Sizes){{0}};
    if (!task_is_timed(task))
        return TRUE;
    if (!read_sizes(problem, task, task->timed, sizes, error))
        return FALSE;
    for (int i = 0; i < SL_MOST_SIZES && problem->is->size_names[i]; i++)
        if (sizes->size[i] == 0)
            return fail(error, ERROR_USAGE, "cannot use %s: `case` in [speed] lacks %s. Add it.",
                        task->origin, problem->is->size_names[i]);
    if (!task->grows)
        return TRUE;
    int growing = size_index(problem, task, task->grows, error);
    if (growing >= 0)
        sizes->size[growing] *= MAX(cores / CORES_OF_A_TIMED_CASE, 1);
    return growing >= 0;
}

Problem *problem_load(const Task *task, const Machine *machine, GError **error)
{
    g_autofree char *path = build_problem(task, machine, error);
    if (!path)
        return NULL;
    g_autoptr(Problem) problem = g_new0(Problem, 1);
    problem->cases = g_array_new(FALSE, FALSE, sizeof(Sizes));
    problem->library = dlopen(path, RTLD_NOW);
    const SlProblem *is = problem->library ? dlsym(problem->library, "sl_problem") : NULL;
    if (!is) {
        fail(error, ERROR_MACHINE, "cannot load the problem %s: %s. It must define sl_problem.",
             task->problem, dlerror());
        return NULL;
    }
    if (is->interface > SL_PROBLEM_INTERFACE) {
        fail(error, ERROR_USAGE,
             "cannot use the problem %s: it is for a newer speedlab. Upgrade this one.",
             task->problem);
        return NULL;
    }
    if (is->interface < 1 || !is->size_names[0] || !is->cases || !is->describe || !is->generate ||
        !is->serial) {
        fail(error, ERROR_USAGE,
             "cannot use the problem %s. Its sl_problem must set interface, size_names, cases, "
             "describe, generate and serial.",
             task->problem);
        return NULL;
    }
    problem->is = is;
    return choose_cases(problem, task, error) &&
                   problem_timed_sizes(problem, task, machine->cores, &problem->timed, error) &&
                   problem_check(problem, task, error)
               ? g_steal_pointer(&problem)
               : NULL;
}

void problem_free(Problem *problem)
{
    if (problem->library)
        dlclose(problem->library);
    g_array_unref(problem->cases);
    g_free(problem);
}

SlCase problem_describe(const Problem *problem, Sizes sizes, int ranks)
{
    SlCase described = {.ranks = ranks};
    for (int i = 0; i < SL_MOST_SIZES; i++)
        described.size[i] = sizes.size[i];
    problem->is->describe(&described);
    return described;
}

char *problem_name_sizes(const Problem *problem, const long *size)
{
    g_autoptr(Words) parts = words_new();
    for (int i = 0; i < SL_MOST_SIZES && problem->is->size_names[i]; i++)
        words_addf(parts, "%s=%ld", problem->is->size_names[i], size[i]);
    return words_join(parts, ", ");
}
