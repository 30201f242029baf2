#include "judge/diagnoses/stack_growth.h"

#include "base/text.h"
#include "judge/trial/failing_case.h"

/* The runner and its libraries use far less, and so do a few rows of a grid. */
#define MUCH_STACK (400 << 10)
/* More than the usual limit of 8 MiB. */
#define OVERFLOWING_BYTES 9e6
#define MOST_WORK 1e9

static double largest_array(const Problem *problem, Sizes sizes)
{
    SlCase spec = problem_describe(problem, sizes, 1);
    gsize most = 0;
    for (int i = 0; i < SL_MOST_ARRAYS && spec.array[i].name; i++)
        most = MAX(most, array_bytes(&spec.array[i]));
    return (double)most;
}

/* An odd size stays odd, and a power of two stays one, as a problem may need that. */
static gboolean grow(const Problem *problem, Sizes *sizes)
{
    for (int turn = 0, useless = 0; useless < SL_MOST_SIZES; turn++) {
        Sizes larger = *sizes;
        long *size = &larger.size[turn % SL_MOST_SIZES];
        *size = 2 * *size + *size % 2;
        gboolean helps = largest_array(problem, larger) > largest_array(problem, *sizes);
        useless = helps ? 0 : useless + 1;
        *sizes = helps ? larger : *sizes;
        SlCase spec = problem_describe(problem, *sizes, 1);
        if (spec.bytes + spec.flops > MOST_WORK)
            return FALSE;
        if (largest_array(problem, *sizes) > OVERFLOWING_BYTES)
            return TRUE;
    }
    return FALSE;
}

gboolean stack_overflows_later(Trial *trial, const Call *right)
{
    Sizes sizes = case_sizes(right->c);
    if (trial->task->model->offloads || right->status[0].stack_bytes < MUCH_STACK ||
        !grow(trial->problem, &sizes))
        return FALSE;
    g_autoptr(Call) large = trial_try(trial, sizes, (Conditions){.workers = 1});
    if (!large || !call_has_fault(large, SL_FAULT_SIGNAL) || call_culprit(large)->signal != SIGSEGV)
        return FALSE;
    g_autofree char *used = text_size((double)right->status[0].stack_bytes);
    g_autofree char *where = problem_name_sizes(trial->problem, right->c->spec.size);
    record_decide(trial->record, VERDICT_CRASHED, CAUSE_NONE,
                  "Your code crashed on a large case. With %s, it already uses %s of the stack, "
                  "which usually holds only 8 MiB.",
                  where, used);
    record_advise(trial->record, "A local array lies on the stack. Take each array whose size "
                                 "grows with the input from `malloc`, and free it at the end.");
    failing_case_record(trial, large);
    return TRUE;
}
