/* A problem, loaded into the judge, and the sizes that an exercise runs it at. */
#pragma once

#include "compile/task.h"
#include "harness/problem.h"
#include "machine/machine.h"

typedef struct {
    long size[SL_MOST_SIZES];
} Sizes;

typedef struct {
    void *library;
    const SlProblem *is;
    GArray *cases; /* of Sizes, smallest first, without those that the exercise leaves out */
    Sizes timed;   /* for this machine's cores; zeros where the exercise has no threshold */
} Problem;

Problem *problem_load(const Task *task, const Machine *machine, GError **error);
void problem_free(Problem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problem, problem_free)

/* The timed case on a machine with so many cores. */
gboolean problem_timed_sizes(const Problem *problem, const Task *task, int cores, Sizes *sizes,
                             GError **error);

/* The problem's description of a case, with no data yet. */
SlCase problem_describe(const Problem *problem, Sizes sizes, int ranks);

/* "rows=3, cols=4" */
char *problem_name_sizes(const Problem *problem, const long *size);
