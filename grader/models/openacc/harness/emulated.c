/* OpenACC's directives on the emulated device: the calls that GCC makes for them. */
#include "offload/declared.h"
#include "offload/survey.h"

#include <stdarg.h>
#include <time.h>

/* As in GCC's gomp-constants.h. */
#define ON_HOST (-2)
#define NO_QUEUE (-2)
#define DEFAULT_QUEUE (-1)
#define TAG_SHIFT 28
#define OPERAND_MASK 0xffff
enum { TAG_SIZES = 1, TAG_ASYNC, TAG_WAIT };

/* Each gang passes over all iterations of a shared loop, so there are few. */
#define GANGS_OF_A_LOOP 3

/* Gangs that all do the same work are run for only so long, though never fewer than above. */
#define REPEATING_SECONDS 0.002

const char *const off_wait_advice =
    "acc wait` before the data is used, copied back or returned, or keep work that "
    "depends on each other in one async queue.";
const char *const off_pointer_advice =
    "Name the pointer in a present clause on this region, as in `present(p[0:n])`. GCC needs "
    "this clause, although nvc may guess it. For a pointer inside a structure, map the structure "
    "first and then its member.";
const char *const off_clause_advice =
    "Name the array and its length in a data clause, such as `copyin(x[0:n])`, on this directive "
    "or on a data region around it. GCC needs this clause, although nvc may guess it and accept "
    "the program.";

static void (*region_body)(void *arguments);

int off_acc_queue(int async)
{
    return async == NO_QUEUE ? 0 : 1 + (int)((unsigned)(async - DEFAULT_QUEUE) % (QUEUES - 1));
}

static void wait_for_each(int waiter, int count, va_list *queues)
{
    for (int i = 0; i < count; i++) {
        int queue = va_arg(*queues, int);
        /* This is how GCC passes a wait clause that names no queue. */
        if (queue == DEFAULT_QUEUE)
            off_wait_for_all(waiter);
        else
            off_progress_add(&off_progress[waiter], &off_progress[off_acc_queue(queue)]);
    }
}

static void run_gangs(void *arguments)
{
    int flags = off_launch.flags;
    long gangs_asked_for = off_launch.gangs_asked_for;
    unsigned gangs = gangs_asked_for > 0 ? (unsigned)gangs_asked_for : 1;
    if ((flags & REGION_LEFT_TO_COMPILER) || (off_file_flags & FILE_IS_UNUSUAL))
        gangs = 1;
    else if ((flags & REGION_SHARES_A_LOOP) && gangs_asked_for != 1)
        gangs = gangs_asked_for == 2 ? 2 : GANGS_OF_A_LOOP;
    /* Where no race is looked for, one gang can do the whole loop in one pass. */
    if (sl_is_program && !off_checks_closely && (flags & REGION_SHARES_A_LOOP) && !gangs_asked_for)
        gangs = 1;
    if (sl_surveys()) {
        off_survey_groups(gangs_asked_for > 0 ? gangs_asked_for : !(flags & REGION_SHARES_A_LOOP));
        gangs = 1;
    }
    off_launch.gangs = gangs;
    clock_t start = gangs > GANGS_OF_A_LOOP ? clock() : 0;
    off_level_open(GANGS);
    for (; off_launch.gang < off_launch.gangs; off_launch.gang++) {
        off_level_next_unit(0);
        region_body(arguments);
        if (off_launch.gang >= GANGS_OF_A_LOOP &&
            (double)(clock() - start) / CLOCKS_PER_SEC > REPEATING_SECONDS)
            off_launch.gangs = off_launch.gang + 1;
    }
}

/* Reads the tagged arguments of a compute construct, and returns its queue. */
static int read_launch(va_list *arguments)
{
    int queue = 0;
    for (unsigned tag; (tag = va_arg(*arguments, unsigned));) {
        int operand = (int)(tag & OPERAND_MASK);
        if (tag >> TAG_SHIFT == TAG_ASYNC)
            queue = off_acc_queue(operand == OPERAND_MASK ? va_arg(*arguments, int) : operand);
        else if (tag >> TAG_SHIFT == TAG_WAIT)
            wait_for_each(queue, operand, arguments);
        else
            for (int sizes = __builtin_popcount((unsigned)operand); sizes > 0; sizes--)
                (void)va_arg(*arguments, int);
    }
    return queue;
}

void DIVERTED(GOACC_parallel_keyed)(int device, void (*body)(void *), size_t count,
                                    void **addresses, size_t *sizes, unsigned short *kinds, ...)
{
    ENTER_DEVICE;
    if (device == ON_HOST) {
        body(addresses);
        return;
    }
    va_list arguments;
    va_start(arguments, kinds);
    off_work_begin(read_launch(&arguments));
    va_end(arguments);
    region_body = body;
    off_launch_region(&(Clauses){count, addresses, sizes, kinds}, STRUCTURED, run_gangs);
    off_work_end();
}

void DIVERTED(GOACC_data_start)(int device, size_t count, void **addresses, size_t *sizes,
                                unsigned short *kinds)
{
    ENTER_DEVICE;
    off_data_begin(&(Clauses){device == ON_HOST ? 0 : count, addresses, sizes, kinds}, STRUCTURED);
}

void DIVERTED(GOACC_data_end)(void)
{
    ENTER_DEVICE;
    off_data_end(STRUCTURED);
}

/* Before GCC 12, only the kinds of the clauses tell `enter data` from `exit data`. */
static void enter_or_exit_data(const Clauses *clauses)
{
    bool exits = false;
    for (size_t i = 0; i < clauses->count; i++) {
        int kind = clauses->kinds[i] & 0xff & ~MAP_FORCE;
        exits |=
            kind == MAP_FROM || kind == MAP_DELETE || kind == MAP_RELEASE || kind == MAP_DETACH;
    }
    (exits ? off_exit_data : off_enter_data)(clauses);
}

/* GCC leaves a whole declared variable out of an update's list, so it is named beforehand. */
#define MOST_UPDATED 64
static __thread struct {
    uintptr_t variable;
    bool is_sent;
} updated[MOST_UPDATED];
static __thread int updated_count;

void emu_update(const volatile void *variable, int is_sent)
{
    if (updated_count == MOST_UPDATED)
        sl_abort(SL_FAULT_UNSUPPORTED, "room for so many variables in one update");
    updated[updated_count].variable = (uintptr_t)variable;
    updated[updated_count++].is_sent = is_sent;
}

ALSO_FOR_FORTRAN(emu_update);

/* OpenACC's updates copy attached pointers like any other bytes. */
void off_acc_update(const Clauses *clauses)
{
    off_copies_pointers = true;
    off_update(clauses);
    off_copies_pointers = false;
}

static bool lists(const Clauses *clauses, uintptr_t variable)
{
    for (size_t i = 0; i < clauses->count; i++)
        if ((uintptr_t)clauses->addresses[i] == variable)
            return true;
    return false;
}

static void update_declared(const Mapping *variable, bool is_sent)
{
    off_note_gcc_fault(
        "it ignores an update of a whole declared variable. Call acc_update_device() or "
        "acc_update_self(), or name a section");
    (is_sent ? off_copy_to_device : off_copy_to_host)(variable->device, variable->host);
}

static void update(const Clauses *clauses)
{
    for (int i = 0; i < updated_count; i++) {
        uintptr_t variable = updated[i].variable;
        const Mapping *mapping = off_mapping_at((Range){variable, 1});
        if (mapping && mapping->block->other_copy && mapping->host.start == variable &&
            !lists(clauses, variable))
            update_declared(mapping, updated[i].is_sent);
        if (updated[i].is_sent)
            off_undeclared_note_sent((Range){0, SIZE_MAX});
    }
    updated_count = 0;
    off_acc_update(clauses);
}

#define DATA_DIRECTIVE(name, action)                                                               \
    void DIVERTED(name)(int device, size_t count, void **addresses, size_t *sizes,                 \
                        unsigned short *kinds, int async, int waits, ...)                          \
    {                                                                                              \
        ENTER_DEVICE;                                                                              \
        va_list queues;                                                                            \
        va_start(queues, waits);                                                                   \
        wait_for_each(off_acc_queue(async), waits, &queues);                                       \
        va_end(queues);                                                                            \
        off_work_begin(off_acc_queue(async));                                                      \
        updated_count = device == ON_HOST ? 0 : updated_count;                                     \
        action(&(Clauses){device == ON_HOST ? 0 : count, addresses, sizes, kinds});                \
        off_work_end();                                                                            \
    }

DATA_DIRECTIVE(GOACC_enter_data, off_enter_data)
DATA_DIRECTIVE(GOACC_exit_data, off_exit_data)
DATA_DIRECTIVE(GOACC_enter_exit_data, enter_or_exit_data)
DATA_DIRECTIVE(GOACC_update, update)

/* A `declare` inside a function maps its data until the function returns. */
void DIVERTED(GOACC_declare)(int device, size_t count, void **addresses, size_t *sizes,
                             unsigned short *kinds)
{
    ENTER_DEVICE;
    off_work_begin(0);
    enter_or_exit_data(&(Clauses){device == ON_HOST ? 0 : count, addresses, sizes, kinds});
    off_work_end();
}

void DIVERTED(GOACC_wait)(int async, int waits, ...)
{
    ENTER_DEVICE;
    va_list queues;
    va_start(queues, waits);
    wait_for_each(off_acc_queue(async), waits, &queues);
    va_end(queues);
    if (!waits)
        off_wait_for_all(off_acc_queue(async));
}
