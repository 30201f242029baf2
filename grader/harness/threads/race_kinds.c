/*
 * Tells apart the races that have different cures. The evidence is what the two strands were doing,
 * which locks they held, and how each used the variable since the last barrier. For example,
 * threads that each write a variable and then read it need copies of their own, while threads that
 * each read it and then write it are adding to a total.
 */
#include "threads.h"

#include <sys/mman.h>
#include <unistd.h>

/* So many reads of one variable in a row are a loop that waits for it to change. */
#define SPINNING_READS 20
/* A thread gets its first piece of work within so many accesses. */
#define EARLY 200

/* From the least clear to the clearest. A shared index also makes the threads collide in the array
 * that it indexes, so the index comes later in this list. */
typedef enum {
    SAME_ELEMENT,
    SAME_TICKET,
    NEEDS_BARRIER,
    SHARED_SCRATCH,
    ARRAY_UPDATE,
    DEPENDENCE,
    GUARDED_TOO_EARLY,
    SHARED_TOTAL,
    CARRIED_VALUE,
    REPEATED_STEP,
    SHARED_TEMPORARY,
    STATIC_SCRATCH,
    READ_BEFORE_GUARD,
    HALF_GUARDED,
    DIFFERENT_LOCKS,
    UNDER_READ_LOCK,
    NO_FENCE,
    CHANGED_ARGUMENT,
    NO_JOIN,
    PLAIN_FLAG,
    TASKS_COLLIDE,
    TASK_INPUT_CHANGED,
    NO_TASKWAIT,
    SHALLOW_TASKWAIT,
    SAME_WORK,
    SAME_STATIC_WORK,
    SHARED_COUNTER,
    KINDS,
} Kind;

/* @1 is the access to mend. The second advice is for POSIX threads, where it differs.
 */
static const struct {
    const char *text, *openmp, *posix;
} kinds[KINDS] = {
    [SAME_ELEMENT] =
        {"Two threads write the same place in @1, and nothing orders the two.",
         "Each iteration must write only its own elements. If the iterations depend on "
         "their order, as time steps do, keep that loop serial and share out a loop "
         "inside it. If you work out ranges, they must not overlap: `omp_get_num_threads` is 1 "
         "outside a parallel region.",
         "Give each thread its own place for its result, and its own arguments."},
    [SAME_TICKET] = {"Two threads write the same place in @1. Before that, each reads a shared "
                     "counter and then advances it in @2, so both can get the same value.",
                     "Read and advance the counter in one step, with `#pragma omp atomic capture` "
                     "or inside one `critical`.",
                     "Read and advance the counter in one step, with `atomic_fetch_add` or without "
                     "releasing the mutex in between."},
    [UNDER_READ_LOCK] = {"A thread writes a shared variable in @1 while it holds only a read lock, "
                         "which any number of threads can hold at once.",
                         "Take the lock with `pthread_rwlock_wrlock` wherever the thread writes.",
                         NULL},
    [NEEDS_BARRIER] =
        {"One thread is already at @1 while another still uses the same memory in @2. "
         "No barrier lies between the two.",
         "Put `#pragma omp barrier` between the two steps, or remove a `nowait` "
         "there. `master`, `masked` and `critical` do not end with a barrier, and "
         "`single` does not begin with one.",
         "Make the second step wait for the first: with `pthread_barrier_wait`, or "
         "by doing it after `pthread_join`."},
    [SHARED_SCRATCH] =
        {"Each thread fills the same array in @1 and then reads it, so they overwrite "
         "each other's values.",
         "Give each thread an array of its own: declare or allocate it inside the "
         "parallel region. `private` on a pointer does not copy the array.",
         "Give each thread an array of its own."},
    [ARRAY_UPDATE] = {"Several threads update the same element of an array in @1, so an update can "
                      "be lost.",
                      "Use an array `reduction`, or let each thread fill its own copy of the array "
                      "and add that to the shared one under `#pragma omp critical`. Or share out "
                      "another loop, whose iterations write different elements.",
                      "Let each thread update its own copy, and combine the copies after "
                      "`pthread_join`. Or hold one mutex around the update."},
    [DEPENDENCE] =
        {"One iteration reads in @1 what an iteration of another thread writes in @2, so "
         "the iterations depend on each other.",
         "A loop with such a dependence cannot be shared out. Write to a second array, "
         "or keep this loop serial and share out one whose iterations are independent. "
         "If the threads repeat the loop in steps, end each step with a barrier.",
         NULL},
    [GUARDED_TOO_EARLY] = {"One thread uses a variable in @1 while others may still be updating it "
                           "in @2. Their lock or atomic update does not make this thread wait.",
                           "Put `#pragma omp barrier` between the two steps, or remove a `nowait` "
                           "there, or move this line out of the parallel region. If it must run "
                           "during the updates, guard it in the same way. A step that is to "
                           "be done once, such as a swap, needs `single` and not `critical`.",
                           "Move this line to before the threads start or after they are joined. "
                           "If it must run during the updates, guard it in the same way."},
    [SHARED_TOTAL] = {"Several threads read and then write one shared variable in @1, so an update "
                      "can be lost.",
                      "For a total, name the variable in a `reduction` clause, which gives each "
                      "thread its own and combines them. For an update that is rare, "
                      "`#pragma omp atomic` will do.",
                      "Let each thread keep its own total, and add those up after `pthread_join`. "
                      "Or hold one mutex around the update."},
    [CARRIED_VALUE] =
        {"A shared variable that @1 changes is used again by later iterations, so each "
         "depends on the one before it.",
         "Compute the value from the loop's index. If you cannot, as with time "
         "steps, keep this loop serial and share out a loop inside it. A counter "
         "that hands out work needs `#pragma omp atomic capture`.",
         "Compute the value from the thread's own range. A counter that hands out "
         "work must be read and advanced under one mutex."},
    [REPEATED_STEP] = {"Every thread runs @1 on the same shared memory, outside any construct that "
                       "shares the work out.",
                       "If this step is to be done once, put it under `#pragma omp single`, which "
                       "also makes the others wait for it. If each thread needs its own variable, "
                       "declare it inside the parallel region.",
                       NULL},
    [SHARED_TEMPORARY] =
        {"Each thread sets the same shared variable in @1 and then reads it, so it "
         "may get another thread's value.",
         "Give each thread its own: declare the variable inside the parallel loop "
         "or region, or name it in a `private` clause.",
         "Give each thread its own: make it a local variable of the thread's function."},
    [STATIC_SCRATCH] =
        {"Each thread sets the same global or `static` memory in @1 and then reads it, "
         "so it may get another thread's values.",
         "A `static` variable is shared wherever it is declared. Make it a local "
         "variable with no `static`, inside the code that each thread runs.",
         NULL},
    [READ_BEFORE_GUARD] = {"Each thread reads a shared variable in @1, outside the guard of its "
                           "update in @2. Another thread can change it in between.",
                           "Read and update it in one guarded step: `#pragma omp atomic capture` "
                           "for a counter, or one `critical` around both lines.",
                           "Take the mutex before the read, and hold it until after the update."},
    [HALF_GUARDED] = {"One thread updates a variable in @1 with no guard, while another updates it "
                      "in @2 under a lock or atomically.",
                      "A guard works only if every thread uses it. Guard both lines in the same "
                      "way. If each thread is meant to have its own copy, declare that where only "
                      "the thread sees it, and with no `static`.",
                      NULL},
    [DIFFERENT_LOCKS] =
        {"Two threads use one variable in @1 and in @2 under different guards, which "
         "do not exclude each other.",
         "Guard every use of the variable in the same way: critical sections with "
         "one name, or one lock that all threads share, or `atomic` everywhere. "
         "Two names are two locks, and `atomic` does not wait for `critical`.",
         "Use one mutex for every use of the variable. A mutex that is local to a "
         "thread, or copied into its arguments, is a different mutex."},
    [NO_FENCE] = {"One thread uses in @1 what another used in @2. Only a relaxed atomic variable "
                  "lies between the two, and that does not order other memory.",
                  "Add `seq_cst` to the atomic write and to the atomic read. Or put "
                  "`#pragma omp flush` before the write of the flag and after its read.",
                  "Write the flag with `memory_order_release` and read it with "
                  "`memory_order_acquire`, or leave both at the default order."},
    [CHANGED_ARGUMENT] = {"The thread that started another changes a variable in @1, while the new "
                          "thread may still have to read it in @2.",
                          "Give each thread its own arguments, such as one element of an array of "
                          "structs. Set them before `pthread_create`, and leave them alone until "
                          "`pthread_join`.",
                          NULL},
    [NO_JOIN] = {"@1 does not wait for a thread that may still be using the same memory in @2.",
                 "Call `pthread_join` for every thread before you read its result or free its "
                 "memory. A sleep guarantees nothing.",
                 NULL},
    [PLAIN_FLAG] = {"One thread waits in @1 for an ordinary variable that another sets in @2. The "
                    "compiler and the processor may reorder that, even with `volatile`.",
                    "Use `#pragma omp barrier`. Or read and write the flag with "
                    "`#pragma omp atomic read seq_cst` and `#pragma omp atomic write seq_cst`.",
                    "Wait with `pthread_join` or a condition variable, or make the flag an "
                    "`atomic_int`."},
    [TASKS_COLLIDE] =
        {"Two tasks that may run at the same time use the same memory, in @1 and in @2.",
         "If one needs the other's result, order them with `#pragma omp taskwait` or "
         "`depend` clauses. Otherwise give each task its own memory, or make an "
         "update `atomic`.",
         NULL},
    [TASK_INPUT_CHANGED] =
        {"@1 changes memory that a task, which may not have run yet, reads in @2.",
         "Give the task its own copy of a variable with `firstprivate`. "
         "Otherwise put `#pragma omp taskwait` before this line.",
         NULL},
    [NO_TASKWAIT] =
        {"@1 does not wait for a task that uses the same memory in @2, and that may not "
         "have run yet.",
         "Put `#pragma omp taskwait` between the tasks and the code that uses their "
         "results or frees their memory.",
         NULL},
    [SHALLOW_TASKWAIT] =
        {"@1 does not wait for a task that uses the same memory in @2. The "
         "`taskwait` before it waits for child tasks, but not for their own tasks.",
         "Let each task wait for the tasks that it makes, or put all of them in "
         "a `#pragma omp taskgroup`.",
         NULL},
    [SHARED_COUNTER] =
        {"Several threads advance one shared variable in @1, so two of them can get the same "
         "value.",
         "A counter that hands out work needs `#pragma omp atomic capture`, or use `#pragma omp "
         "for schedule(dynamic)` in its place. A total needs `omp for` with a `reduction` clause.",
         NULL},
    [SAME_STATIC_WORK] =
        {"Every thread of the team does the same work on the same global or `static` memory, and "
         "they collide in @1. Nothing before it in the region shares the work out.",
         "If each thread needs its own, make it a local variable with no `static`, inside the "
         "region. Otherwise put `#pragma omp single` before what is to be done once, and "
         "`#pragma omp for` before a loop that is to be shared.",
         NULL},
    [SAME_WORK] =
        {"Every thread of the team does the same work on the same memory, and they collide "
         "in @1. Nothing before it in the region shares the work out.",
         "A parallel region runs all of its code in every thread. Put `#pragma omp "
         "single` before what is to be done once, such as the call that makes the "
         "tasks, and `#pragma omp for` before a loop that is to be shared.",
         NULL},
};

/* How one strand has used the variable, apart from its uses under another guard. */
typedef struct {
    Access access;
    bool reads_first;
    Site write;      /* its first */
    bool reads_back; /* after that write */
    Site first_read, other_read;
    bool spins;
    bool is_among_elements; /* the line of `access` uses other addresses too */
} Use;

static bool is_guarded(Use use)
{
    return use.access.locks || (use.access.flags & ACCESS_ATOMIC);
}

static Use use_of(uintptr_t address, Access access)
{
    const Strand *strand = &sl_strands[access.strand];
    Use use = {access, .write = access.flags & ACCESS_WRITE ? access.site : 0};
    bool has_written = false;
    int reads_in_a_row = 0;
    for (const LoggedAccess *logged = strand->log; logged < strand->log + strand->logged;
         logged++) {
        if (address - logged->address >= logged->bytes) {
            use.is_among_elements |= logged->site == access.site;
            reads_in_a_row = 0;
        } else if ((logged->guard != 0) != is_guarded(use)) {
            continue;
        } else if (logged->writes) {
            use.write = has_written ? use.write : logged->site;
            has_written = true;
            reads_in_a_row = 0;
        } else {
            use.reads_first |= !has_written;
            use.reads_back |= has_written;
            use.first_read = use.first_read ?: logged->site;
            use.other_read = logged->site != use.first_read ? logged->site : use.other_read;
            use.spins |= ++reads_in_a_row >= SPINNING_READS;
        }
    }
    use.spins &= !has_written || use.access.site == use.first_read;
    return use;
}

static bool updates(Use use)
{
    return use.reads_first && use.write;
}

static bool is_scratch(Use use)
{
    return !use.reads_first && use.reads_back;
}

/* Pointers are swapped or advanced, and are never totals. */
bool sl_holds_pointer(uintptr_t address)
{
    uintptr_t page = (uintptr_t)getpagesize();
    unsigned char resident;
    if (address % sizeof(void *) != 0 ||
        mincore((void *)(address - address % page), 1, &resident) != 0)
        return false;
    uintptr_t value = *(const uintptr_t *)address;
    return value > UINT32_MAX / 1024 && mincore((void *)(value - value % page), 1, &resident) == 0;
}

static bool is_static(uintptr_t address)
{
    extern char end;
    return address < (uintptr_t)&end;
}

/* The heap lies between the program's own variables and the stacks. */
static bool is_on_heap(uintptr_t address)
{
    return !is_static(address) && address < (uintptr_t)sbrk(0);
}

static bool is_element(const Race *race, Use one, Use other)
{
    return one.is_among_elements || other.is_among_elements || is_on_heap(race->address);
}

/* Whether the strand of `access` came to `site` after it had been at its own. */
static bool goes_on_to(Access access, Site site)
{
    const Strand *strand = &sl_strands[access.strand];
    bool has_passed = false;
    for (unsigned i = 0; i < strand->logged; i++) {
        if (has_passed && strand->log[i].site == site)
            return true;
        has_passed |= strand->log[i].site == access.site;
    }
    return false;
}

/* Where the strand writes under a guard what it first read in an earlier guarded step, or 0. */
static Site split_update_of(Access access)
{
    const Strand *strand = &sl_strands[access.strand];
    const LoggedAccess *end = strand->log + (strand->logged < EARLY ? strand->logged : EARLY);
    for (const LoggedAccess *write = strand->log; write < end; write++) {
        const LoggedAccess *first = strand->log;
        while (first->address != write->address)
            first++;
        if (write->writes && write->guard && !first->writes && first->guard &&
            first->guard != write->guard)
            return write->site;
    }
    return 0;
}

/* Where the strand writes the address under a guard after it has read it with none, or 0. */
static Site guarded_update_after_read(uintptr_t address, Access access)
{
    const Strand *strand = &sl_strands[access.strand];
    bool has_read = false;
    for (const LoggedAccess *logged = strand->log; logged < strand->log + strand->logged;
         logged++) {
        if (address - logged->address >= logged->bytes)
            continue;
        if (logged->writes && logged->guard && has_read)
            return logged->site;
        has_read |= !logged->writes && !logged->guard;
    }
    return 0;
}

static Explanation explanation(const Race *race, Kind kind, Site site, Site other_site)
{
    bool is_wait = kind == NO_JOIN || kind == NO_TASKWAIT || kind == SHALLOW_TASKWAIT;
    const char *advice =
        race->in_openmp || !kinds[kind].posix ? kinds[kind].openmp : kinds[kind].posix;
    return (Explanation){
        kind,  is_wait ? CAUSE_MISSING_WAIT : CAUSE_DATA_RACE, site, other_site, kinds[kind].text,
        advice};
}

/* GCC gives no line to the load with which an atomic update begins. */
static Site site_of(Use use)
{
    return (use.access.flags & ACCESS_ATOMIC) && use.write ? use.write : use.access.site;
}

static Explanation between(const Race *race, Kind kind, Use at_fault, Use other)
{
    return explanation(race, kind, site_of(at_fault), site_of(other));
}

static Kind kind_among_tasks(const Race *race)
{
    if (!race->is_of_descendant)
        return TASKS_COLLIDE;
    if (!(race->earlier.flags & ACCESS_WRITE) && !(race->later.flags & ACCESS_FREE))
        return TASK_INPUT_CHANGED;
    return race->escaped_taskwait ? SHALLOW_TASKWAIT : NO_TASKWAIT;
}

static bool started(Use creator, Use other)
{
    return sl_strands[other.access.strand].creator == &sl_strands[creator.access.strand];
}

/* KINDS where the creator uses the variable as any other worker would. */
static Kind kind_with_creator(Use creator, Use thread)
{
    if ((creator.access.flags & ACCESS_FREE) || !creator.write)
        return NO_JOIN;
    if (!thread.write)
        return CHANGED_ARGUMENT;
    /* It cleared the place before the thread began, and now reads the result. */
    return !(creator.access.flags & ACCESS_WRITE) && !creator.reads_first ? NO_JOIN : KINDS;
}

static Explanation of_two_writers(const Race *race, Use one, Use other)
{
    bool is_repeated = race->in_openmp && one.write == other.write &&
                       !((one.access.flags | other.access.flags) & DIVIDED_SINCE_BARRIER);
    bool in_array = is_element(race, one, other);
    if (updates(one) && updates(other)) {
        bool is_carried = race->holds_pointer || (one.other_read && !in_array);
        if (is_carried && is_repeated)
            return between(race, REPEATED_STEP, one, other);
        if (is_carried)
            return explanation(race, CARRIED_VALUE, one.write, one.other_read ?: one.first_read);
        return explanation(race, in_array ? ARRAY_UPDATE : SHARED_TOTAL, one.write, other.write);
    }
    Site split =
        in_array && !is_scratch(one) && one.write == other.write ? split_update_of(one.access) : 0;
    if (split)
        return explanation(race, SAME_TICKET, one.write, split);
    if (is_repeated)
        return explanation(race, REPEATED_STEP, one.write, other.write);
    if (is_scratch(one) && is_scratch(other) && is_static(race->address))
        return explanation(race, STATIC_SCRATCH, one.write, other.write);
    if (is_scratch(one) && is_scratch(other))
        return explanation(race, in_array ? SHARED_SCRATCH : SHARED_TEMPORARY, one.write,
                           other.write);
    return one.write == other.write ? explanation(race, SAME_ELEMENT, one.write, other.write)
                                    : between(race, NEEDS_BARRIER, one, other);
}

static Explanation of_reader_and_writer(const Race *race, Use reader, Use writer)
{
    bool in_one_loop = (reader.access.flags & writer.access.flags & IN_LOOP) &&
                       reader.access.constructs == writer.access.constructs;
    if (in_one_loop && goes_on_to(reader.access, writer.access.site))
        return between(race, DEPENDENCE, reader, writer);
    bool is_writer_ahead = (int8_t)(writer.access.constructs - reader.access.constructs) > 0;
    return is_writer_ahead ? between(race, NEEDS_BARRIER, writer, reader)
                           : between(race, NEEDS_BARRIER, reader, writer);
}

static Explanation of_unguarded(const Race *race, Use one, Use other)
{
    bool in_one_construct = one.access.constructs == other.access.constructs;
    if (one.write && other.write && (in_one_construct || one.write == other.write))
        return of_two_writers(race, one, other);
    bool one_writes = one.access.flags & ACCESS_WRITE;
    return one_writes ? of_reader_and_writer(race, other, one)
                      : of_reader_and_writer(race, one, other);
}

/* Threads that each advance one counter, and then do different amounts of work, share by hand. */
static Explanation of_undivided_team(const Race *race, Use one, Use other)
{
    bool is_counter =
        updates(one) && updates(other) && !is_element(race, one, other) &&
        sl_strands[one.access.strand].logged != sl_strands[other.access.strand].logged;
    return is_counter
               ? explanation(race, SHARED_COUNTER, one.write, other.write)
               : between(race, is_static(race->address) ? SAME_STATIC_WORK : SAME_WORK, one, other);
}

Explanation sl_race_explain(const Race *race)
{
    Use later = use_of(race->address, race->later), earlier = use_of(race->address, race->earlier);
    if (race->later.thread == race->earlier.thread)
        return between(race, kind_among_tasks(race), later, earlier);
    if (race->follows_bare_flag)
        return between(race, NO_FENCE, later, earlier);
    Use writer = race->later.flags & ACCESS_WRITE ? later : earlier;
    if (writer.access.locks == READ_LOCKS && (race->later.locks & race->earlier.locks))
        return between(race, UNDER_READ_LOCK, writer, writer);
    if (is_guarded(later) && is_guarded(earlier))
        return between(race, DIFFERENT_LOCKS, later, earlier);
    if (later.spins || earlier.spins)
        return later.spins ? between(race, PLAIN_FLAG, later, earlier)
                           : between(race, PLAIN_FLAG, earlier, later);
    bool has_guard = is_guarded(later) || is_guarded(earlier);
    if (race->in_openmp && !has_guard &&
        !((race->later.flags | race->earlier.flags) & DIVIDED_IN_REGION))
        return of_undivided_team(race, later, earlier);

    if (started(later, earlier) || started(earlier, later)) {
        Use creator = started(later, earlier) ? later : earlier;
        Use thread = started(later, earlier) ? earlier : later;
        Kind kind = kind_with_creator(creator, thread);
        if (kind != KINDS)
            return between(race, kind, creator, thread);
    }
    if (has_guard) {
        Use bare = is_guarded(later) ? earlier : later,
            guarded = is_guarded(later) ? later : earlier;
        Site update = bare.write ? 0 : guarded_update_after_read(race->address, bare.access) ?: guarded_update_after_read(race->address, guarded.access);
        if (update)
            return explanation(race, READ_BEFORE_GUARD, bare.access.site, update);
        return between(race, updates(bare) ? HALF_GUARDED : GUARDED_TOO_EARLY, bare, guarded);
    }
    if ((race->later.flags | race->earlier.flags) & IN_TASK)
        return between(
            race, race->later.flags & race->earlier.flags & IN_TASK ? TASKS_COLLIDE : NEEDS_BARRIER,
            later, earlier);
    return of_unguarded(race, later, earlier);
}
