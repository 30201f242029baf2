/*
 * Checks that a loop combines a reduction variable with the operator that its clause names.
 *
 * An iteration is a function from the variable's old value to its new one. A few iterations are
 * rehearsed from several start values, which shows what function that is. With `reduction(max:s)`
 * around `s += x`, the results fit a sum and no maximum.
 */
#include "rehearsal.h"

#include <math.h>

#define MOST_VARIABLES 8
#define MOST_NESTED 8
#define MOST_LOOPS 256
#define TOLERANCE 1e-4L

/* A loop is rehearsed until so many iterations have told something, or it has cost this much. */
#define TELLING_ITERATIONS 3
#define MOST_ITERATIONS 500
#define MOST_ACCESSES (1 << 20)

/* The first four are the identities of the operators. */
enum { STARTS = OPERATORS + 1 };

typedef long double Value;

typedef struct {
    const char *name;
    void *address;
    size_t size;
    bool is_real;
    Operator declared;
    Value results[STARTS], before;
} Reduced;

/* What is known of one loop of the source. */
typedef struct {
    int number;
    unsigned iterations, telling;
    uint64_t accesses;
    bool is_wrong;
    int variable; /* the one that is wrong */
    Operator found;
} Loop;

typedef struct {
    int number;
    uintptr_t site;
    Reduced variables[MOST_VARIABLES];
    int count;
    Loop *loop;
    int pass; /* the rehearsals that have begun */
    bool is_rehearsed, starts_from_identity;
} Iteration;

static Loop loops[MOST_LOOPS];
static __thread Iteration open[MOST_NESTED + 1];
static __thread int depth;

static const char *const signs[] = {"+", "*", "max", "min"};
static const char *const results[] = {"a sum", "a product", "a maximum", "a minimum"};

static Value load(const Reduced *variable)
{
    const void *at = variable->address;
    if (variable->is_real)
        return variable->size == sizeof(float) ? *(const float *)at : *(const double *)at;
    return variable->size == sizeof(int32_t) ? *(const int32_t *)at : *(const int64_t *)at;
}

static void store(const Reduced *variable, Value value)
{
    void *at = variable->address;
    if (variable->is_real && variable->size == sizeof(float))
        *(float *)at = (float)value;
    else if (variable->is_real)
        *(double *)at = (double)value;
    else if (variable->size == sizeof(int32_t))
        *(int32_t *)at = (int32_t)(int64_t)value;
    else
        *(int64_t *)at = (int64_t)value;
}

static Value start_value(const Reduced *variable, int start)
{
    Value large = variable->is_real ? 0x1p100L : variable->size == 4 ? 0x1p30L : 0x1p62L;
    return (const Value[STARTS]){0, 1, -large, large, 3}[start];
}

static Value combine(Operator how, Value one, Value other)
{
    return how == SUM                          ? one + other
           : how == PRODUCT                    ? one * other
           : (one > other) == (how == MAXIMUM) ? one
                                               : other;
}

static bool fits(const Reduced *variable, Operator how)
{
    Value share = variable->results[how];
    for (int start = 0; start < STARTS; start++) {
        Value from = start_value(variable, start), expected = combine(how, from, share);
        bool overflows = how == PRODUCT && !variable->is_real && fabsl(from) > STARTS;
        Value scale = how == SUM ? fabsl(from) + fabsl(share) : fabsl(expected);
        Value allowed = variable->is_real ? TOLERANCE * scale : 0;
        if (!overflows && !(fabsl(variable->results[start] - expected) <= allowed))
            return false;
    }
    return true;
}

static void judge(Iteration *iteration)
{
    Loop *loop = iteration->loop;
    bool all_told = true;
    for (int i = 0; i < iteration->count; i++) {
        const Reduced *variable = &iteration->variables[i];
        unsigned fitting = 0;
        for (Operator how = 0; how < OPERATORS; how++)
            fitting |= (unsigned)fits(variable, how) << how;
        /* An iteration that leaves the variable alone fits them all. */
        all_told &= fitting != (1U << OPERATORS) - 1;
        if (fitting && !(fitting >> variable->declared & 1)) {
            loop->is_wrong = true;
            loop->variable = i;
            loop->found = __builtin_ctz(fitting);
        }
    }
    loop->telling += all_told;
}

#define WRONG_OPERATOR                                                                             \
    "the loop at @1 computes %s in `%s`, but its reduction clause has the operator `%s`. A GPU "   \
    "combines the results of its threads with that operator."

/* From here on, each iteration has a copy of its own, so the answer is as wrong as on a GPU. */
static void follow_clause(Iteration *iteration)
{
    Reduced *variable = &iteration->variables[iteration->loop->variable];
    Operator found = iteration->loop->found, declared = variable->declared;
    if (!*sl_status->finding.text || sl_is_program) {
        sl_advise("Write `reduction(%s:%s)`, here and on every other directive that reduces it.",
                  signs[found], variable->name);
        if (sl_is_program)
            sl_refuse(CAUSE_NONE, iteration->site, 0, WRONG_OPERATOR, results[found],
                      variable->name, signs[declared]);
        sl_doubt(CAUSE_NONE, iteration->site, WRONG_OPERATOR, results[found], variable->name,
                 signs[declared]);
    }
    iteration->starts_from_identity = true;
    variable->before = load(variable);
    store(variable, start_value(variable, declared));
}

void emu_reduced(const char *name, const volatile void *address, unsigned long size, int type,
                 int how)
{
    Iteration *next = &open[depth];
    if (next->count < MOST_VARIABLES && (size == 4 || size == 8) &&
        (type == TYPE_INTEGER || type == TYPE_REAL) && off_checks_closely && !off_rehearses) {
        Reduced *variable = &next->variables[next->count++];
        variable->name = name;
        variable->address = (void *)address;
        variable->size = size;
        variable->is_real = type == TYPE_REAL;
        variable->declared = how;
    }
}

/* `one` points to the number 1 in the variable's type. */
void emu_reduced_(const char *name, const void *address, unsigned long size, const void *one,
                  int how)
{
    if (size != 4 && size != 8)
        return;
    if (size == 4 ? *(const int32_t *)one == 1 : *(const int64_t *)one == 1)
        emu_reduced(name, address, size, TYPE_INTEGER, how);
    else if (size == 4 ? *(const float *)one == 1 : *(const double *)one == 1)
        emu_reduced(name, address, size, TYPE_REAL, how);
}

static void begin(Iteration *iteration)
{
    iteration->pass = 0;
    iteration->is_rehearsed = iteration->starts_from_identity = false;
    if (!iteration->count)
        return;
    Loop *loop = iteration->loop = &loops[(unsigned)iteration->number % (MOST_LOOPS - 1)];
    if (loop->number != iteration->number && loop->number)
        return;
    loop->number = iteration->number;
    iteration->is_rehearsed = !loop->is_wrong && loop->telling < TELLING_ITERATIONS &&
                              loop->accesses < MOST_ACCESSES && loop->iterations < MOST_ITERATIONS;
    loop->iterations += iteration->is_rehearsed;
    if (loop->is_wrong)
        follow_clause(iteration);
}

static void rehearse_again(Iteration *iteration, uintptr_t frame)
{
    if (iteration->pass) {
        for (int i = 0; i < iteration->count; i++)
            iteration->variables[i].results[iteration->pass - 1] = load(&iteration->variables[i]);
        iteration->loop->accesses += off_rehearsal_end();
    }
    if (iteration->pass == STARTS) {
        iteration->is_rehearsed = false;
        judge(iteration);
        if (iteration->loop->is_wrong)
            follow_clause(iteration);
        return;
    }
    off_rehearsal_begin(frame);
    off_made_up = iteration->pass >= MAXIMUM ? iteration->variables[0].name : NULL;
    for (int i = 0; i < iteration->count; i++) {
        const Reduced *variable = &iteration->variables[i];
        off_rehearsal_keep((Range){(uintptr_t)variable->address, variable->size});
        store(variable, start_value(variable, iteration->pass));
    }
    iteration->pass++;
}

int emu_reduce(int loop)
{
    Iteration *iteration = depth ? &open[depth - 1] : NULL;
    bool has_run = iteration && iteration->number == loop;
    if (has_run && !iteration->is_rehearsed) {
        if (iteration->starts_from_identity) {
            const Reduced *variable = &iteration->variables[iteration->loop->variable];
            store(variable, combine(variable->declared, variable->before, load(variable)));
        }
        iteration->count = 0;
        depth--;
        return false;
    }
    if (!has_run && depth == MOST_NESTED)
        sl_abort(SL_FAULT_UNSUPPORTED, "room for so many nested reductions");
    if (!has_run) {
        iteration = &open[depth++];
        iteration->number = loop;
        iteration->site = CALLER;
        begin(iteration);
    }
    if (iteration->is_rehearsed)
        rehearse_again(iteration, (uintptr_t)__builtin_frame_address(0));
    return true;
}

ALSO_FOR_FORTRAN(emu_reduce);

void off_reductions_forget(void)
{
    while (depth)
        open[--depth].count = 0;
}
