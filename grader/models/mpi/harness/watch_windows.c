#include "agreement.h"
#include "windows.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define EVERY_TARGET INT_MAX
#define MOST_COMPARED_TRANSFERS 256

typedef struct {
    int64_t bytes, unit;
} Extent;

typedef struct Transfer {
    struct Transfer *next;
    SlAccess access;
    SlBuffer origin;
    MPI_Aint displacement;
    int target_count;
    MPI_Datatype target_type;
    MPI_Op op;
    SlLoan *loan;
    bool is_held_back;
} Transfer;

typedef struct Window {
    struct Window *next;
    MPI_Win handle;
    int rank, ranks;
    Extent *extents; /* of each rank's part */
    SlFenced fenced;
    bool follows_fence; /* which may have opened an epoch */
    bool held_all;      /* since that fence */
    SlMpiCall opener;   /* of the latest epoch that is not a fence's */
    int open_epochs;
    bool reaches_all; /* in one of those */
    bool *is_locked;  /* for each rank */
    Transfer *transfers, **end;
} Window;

static Window *windows;

static Window *window_of(MPI_Win handle)
{
    Window *window = windows;
    while (window && window->handle != handle)
        window = window->next;
    return window;
}

static void on_error(MPI_Win *window, int *code, ...)
{
    (void)window;
    sl_mpi_fail(*code);
}

static int leave_with_window(int result, MPI_Win handle, void *memory, Extent own, MPI_Comm comm)
{
    static MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    if (result != MPI_SUCCESS || sl_options.timed)
        return sl_mpi_leave(result);
    if (handler == MPI_ERRHANDLER_NULL)
        PMPI_Win_create_errhandler(on_error, &handler);
    PMPI_Win_set_errhandler(handle, handler);
    int ranks = sl_mpi_size_of(comm);
    Window *window = sl_mpi_allocate(1, sizeof *window);
    *window = (Window){
        .next = windows,
        .handle = handle,
        .rank = sl_mpi_rank_in(comm),
        .ranks = ranks,
        .extents = sl_mpi_allocate(ranks, sizeof own),
        .fenced = {.memory = memory, .bytes = own.bytes},
        .is_locked = sl_mpi_allocate(ranks, sizeof(bool)),
        .end = &window->transfers,
    };
    /* Unlike MPI_Comm_dup, this calls none of the program's functions for attributes. */
    PMPI_Comm_split(comm, 0, window->rank, &window->fenced.comm);
    PMPI_Allgather(&own, 2, MPI_INT64_T, window->extents, 2, MPI_INT64_T, window->fenced.comm);
    windows = window;
    return sl_mpi_leave(result);
}

int MPI_Win_create(void *memory, MPI_Aint bytes, int unit, MPI_Info info, MPI_Comm comm,
                   MPI_Win *win)
{
    sl_mpi_enter_collective(SL_MPI_THIS_CALL, (SlCollective){.comm = comm});
    if (!memory && bytes > 0) {
        sl_advise(
            "Give a window the address of its memory. A rank that has none gives the size 0.");
        sl_refuse(CAUSE_OUT_OF_BOUNDS, sl_mpi_call.site, 0,
                  "MPI_Win_create at @1 is given a null pointer for %lld bytes.", (long long)bytes);
    }
    if (!sl_options.timed)
        sl_mpi_check_bounds((SlBuffer){memory, bytes, MPI_BYTE}, SL_RECEIVING);
    int result = SL_MPI_WAITING(PMPI_Win_create(memory, bytes, unit, info, comm, win));
    return leave_with_window(result, *win, memory, (Extent){bytes, unit}, comm);
}

int MPI_Win_allocate(MPI_Aint bytes, int unit, MPI_Info info, MPI_Comm comm, void *memory,
                     MPI_Win *win)
{
    sl_mpi_enter_collective(SL_MPI_THIS_CALL, (SlCollective){.comm = comm});
    /* With other sizes, MPICH 4.0 puts the data of a right program in the wrong place. */
    MPI_Aint rounded = bytes > 0 ? (bytes + 15) / 16 * 16 : bytes;
    int result = SL_MPI_WAITING(PMPI_Win_allocate(rounded, unit, info, comm, memory, win));
    /* It would else hold zeros by luck. Nobody can reach it until all ranks have left this call. */
    if (result == MPI_SUCCESS && !sl_options.timed && bytes > 0)
        memset(*(void **)memory, sl_options.fill, bytes);
    return leave_with_window(result, *win, *(void **)memory, (Extent){bytes, unit}, comm);
}

static int carry_out(const Transfer *transfer, MPI_Win win)
{
    SlBuffer origin = transfer->origin;
    int target = transfer->access.target;
    if (transfer->access.kind == SL_PUT)
        return PMPI_Put(origin.address, (int)origin.count, origin.type, target,
                        transfer->displacement, transfer->target_count, transfer->target_type, win);
    if (transfer->access.kind == SL_GET)
        return PMPI_Get((void *)origin.address, (int)origin.count, origin.type, target,
                        transfer->displacement, transfer->target_count, transfer->target_type, win);
    return PMPI_Accumulate(origin.address, (int)origin.count, origin.type, target,
                           transfer->displacement, transfer->target_count, transfer->target_type,
                           transfer->op, win);
}

/* Hands MPI what was held back for `target`. The call that follows completes it. */
static void release(Window *window, int target)
{
    if (!window)
        return;
    Transfer **link = &window->transfers;
    for (Transfer *transfer; (transfer = *link);) {
        if (target != EVERY_TARGET && transfer->access.target != target) {
            link = &transfer->next;
            continue;
        }
        *link = transfer->next;
        sl_mpi_take_back(transfer->loan);
        if (transfer->is_held_back)
            carry_out(transfer, window->handle);
        sl_mpi_drop_datatype(transfer->origin.type);
        sl_mpi_drop_datatype(transfer->target_type);
        free(transfer);
        window->held_all = false;
    }
    window->end = link;
}

static void check_epoch(const Window *window, int target)
{
    if (window->follows_fence || window->reaches_all || window->is_locked[target])
        return;
    sl_advise("Put the operation between two calls of MPI_Win_fence, or between MPI_Win_lock and "
              "MPI_Win_unlock of its target.");
    sl_refuse(CAUSE_MISSING_WAIT, sl_mpi_call.site, 0,
              "%s at @1 is outside any epoch: no fence or lock has opened the window of rank %d "
              "for it.",
              sl_mpi_call.name, target);
}

static void check_sides(const Transfer *transfer)
{
    SlSignature origin = sl_mpi_signature(transfer->origin.count, transfer->origin.type);
    SlSignature target = sl_mpi_signature(transfer->target_count, transfer->target_type);
    bool fits = transfer->access.kind == SL_GET ? target.bytes <= origin.bytes
                                                : origin.bytes <= target.bytes;
    if (!fits || sl_mpi_types_clash(origin, target))
        sl_refuse(CAUSE_TYPE_MISMATCH, sl_mpi_call.site, 0,
                  "%s at @1 has %s at the origin, but %s at the target.", sl_mpi_call.name,
                  sl_mpi_amount(origin).text, sl_mpi_amount(target).text);
}

static void locate(const Window *window, Transfer *transfer)
{
    SlAccess *access = &transfer->access;
    Extent extent = window->extents[access->target];
    SlSpan span = sl_mpi_span(transfer->target_count, transfer->target_type);
    access->origin = window->rank;
    access->site = sl_mpi_call.site;
    access->offset = transfer->displacement * extent.unit + span.start;
    access->bytes = (int64_t)span.bytes;
    access->is_plain = span.is_plain;
    if (span.bytes == 0 || (access->offset >= 0 && access->offset + access->bytes <= extent.bytes))
        return;
    sl_advise("A window's size is in bytes. A displacement is in the units that the window was "
              "made with, which are %lld bytes here.",
              (long long)extent.unit);
    sl_refuse(CAUSE_OUT_OF_BOUNDS, access->site, 0,
              "%s at @1 uses %zu bytes from byte %lld of the window of rank %d, which has %lld.",
              sl_mpi_call.name, span.bytes, (long long)access->offset, access->target,
              (long long)extent.bytes);
}

/* Within the epoch of a lock, nothing orders even the operations of one rank. */
static void check_against_pending(const Window *window, const SlAccess *access)
{
    int left = MOST_COMPARED_TRANSFERS;
    for (const Transfer *other = window->transfers; other && left--; other = other->next)
        if (other->access.target == access->target && other->access.is_plain && access->is_plain)
            sl_mpi_check_pair(&other->access, access, "MPI_Win_flush");
}

static int start(SlMpiCall call, Transfer given, MPI_Win win)
{
    Window *window = window_of(win);
    if (!window)
        return carry_out(&given, win);
    int target = given.access.target;
    sl_mpi_enter_call(call, "%s", call.name);
    sl_mpi_check_rank_among(target, SL_TARGET, window->ranks);
    if (target == MPI_PROC_NULL)
        return sl_mpi_leave(MPI_SUCCESS);
    SlDirection direction = given.access.kind == SL_GET ? SL_RECEIVING : SL_SENDING;
    check_epoch(window, target);
    sl_mpi_check_buffer(given.origin, direction);
    check_sides(&given);
    locate(window, &given);
    if (window->open_epochs > 0)
        check_against_pending(window, &given.access);

    Transfer *transfer = sl_mpi_allocate(1, sizeof *transfer);
    *transfer = given;
    transfer->origin.type = sl_mpi_hold_datatype(given.origin.type);
    transfer->target_type = sl_mpi_hold_datatype(given.target_type);
    transfer->is_held_back = !sl_options.buffered_sends;
    transfer->loan = transfer->is_held_back ? sl_mpi_lend(given.origin, direction) : NULL;
    if (direction == SL_RECEIVING)
        sl_mpi_forbid_reads(transfer->loan);
    window->held_all &= transfer->is_held_back;
    *window->end = transfer;
    window->end = &transfer->next;
    return sl_mpi_leave(transfer->is_held_back ? MPI_SUCCESS : carry_out(transfer, win));
}

#define TARGET_PARAMETERS                                                                          \
    int target, MPI_Aint displacement, int target_count, MPI_Datatype target_type
#define TRANSFER(which, ...)                                                                       \
    ((Transfer){.access = {.kind = (which), .target = target},                                     \
                .origin = {origin, count, type},                                                   \
                .displacement = displacement,                                                      \
                .target_count = target_count,                                                      \
                .target_type = target_type,                                                        \
                __VA_ARGS__})

int MPI_Put(const void *origin, int count, MPI_Datatype type, TARGET_PARAMETERS, MPI_Win win)
{
    return start(SL_MPI_THIS_CALL, TRANSFER(SL_PUT), win);
}

int MPI_Get(void *origin, int count, MPI_Datatype type, TARGET_PARAMETERS, MPI_Win win)
{
    return start(SL_MPI_THIS_CALL, TRANSFER(SL_GET), win);
}

int MPI_Accumulate(const void *origin, int count, MPI_Datatype type, TARGET_PARAMETERS, MPI_Op op,
                   MPI_Win win)
{
    return start(SL_MPI_THIS_CALL, TRANSFER(SL_ACCUMULATE, .op = op), win);
}

/* The other operations go to MPI at once. They must not overtake an accumulate. */
static void enter_direct(SlMpiCall call, int target, MPI_Win win)
{
    sl_mpi_enter_call(call, "%s", call.name);
    Window *window = window_of(win);
    if (!window)
        return;
    sl_mpi_check_rank_among(target, SL_TARGET, window->ranks);
    if (target == MPI_PROC_NULL)
        return;
    check_epoch(window, target);
    release(window, target);
    window->held_all = false;
}

#define LIST(...) __VA_ARGS__
#define WATCH_DIRECT(name, parameters, arguments)                                                  \
    int name(LIST parameters)                                                                      \
    {                                                                                              \
        enter_direct(SL_MPI_THIS_CALL, target, win);                                               \
        return sl_mpi_leave(P##name arguments);                                                    \
    }
#define ORIGIN_PARAMETERS const void *origin, int count, MPI_Datatype type
#define RESULT_PARAMETERS void *result, int result_count, MPI_Datatype result_type
#define ORIGIN origin, count, type
#define RESULT result, result_count, result_type
#define TARGET target, displacement, target_count, target_type

WATCH_DIRECT(MPI_Fetch_and_op,
             (const void *origin, void *result, MPI_Datatype type, int target,
              MPI_Aint displacement, MPI_Op op, MPI_Win win),
             (origin, result, type, target, displacement, op, win))
WATCH_DIRECT(MPI_Compare_and_swap,
             (const void *origin, const void *expected, void *result, MPI_Datatype type, int target,
              MPI_Aint displacement, MPI_Win win),
             (origin, expected, result, type, target, displacement, win))
WATCH_DIRECT(MPI_Get_accumulate,
             (ORIGIN_PARAMETERS, RESULT_PARAMETERS, TARGET_PARAMETERS, MPI_Op op, MPI_Win win),
             (ORIGIN, RESULT, TARGET, op, win))
WATCH_DIRECT(MPI_Raccumulate,
             (ORIGIN_PARAMETERS, TARGET_PARAMETERS, MPI_Op op, MPI_Win win, MPI_Request *request),
             (ORIGIN, TARGET, op, win, request))
WATCH_DIRECT(MPI_Rget_accumulate,
             (ORIGIN_PARAMETERS, RESULT_PARAMETERS, TARGET_PARAMETERS, MPI_Op op, MPI_Win win,
              MPI_Request *request),
             (ORIGIN, RESULT, TARGET, op, win, request))

/* NULL where the window is not watched. */
static Window *enter_together(SlMpiCall call, MPI_Win win)
{
    sl_mpi_enter_call(call, "%s", call.name);
    sl_status->pending_collective = 1;
    Window *window = window_of(win);
    if (window && sl_mpi_is_gone(window->fenced.memory, window->fenced.bytes)) {
        sl_advise("Keep the memory of a window until MPI_Win_free has returned.");
        sl_refuse(CAUSE_BUFFER_IN_USE, call.site, 0,
                  "%s at @1 uses a window whose memory has been freed, or has gone out of scope.",
                  call.name);
    }
    return window;
}

static void close_fenced_epoch(Window *window)
{
    int count = 0;
    for (const Transfer *transfer = window->transfers; transfer; transfer = transfer->next)
        count++;
    SlAccess *accesses = sl_mpi_allocate(count, sizeof *accesses);
    count = 0;
    for (const Transfer *transfer = window->transfers; transfer; transfer = transfer->next)
        accesses[count++] = transfer->access;
    sl_mpi_close_epoch(&window->fenced, accesses, count, window->held_all);
    free(accesses);
    release(window, EVERY_TARGET);
}

static void refuse_unfinished(const Window *window, const char *before)
{
    if (!window->transfers)
        return;
    sl_advise("Close the epoch before the data is used: with %s. A barrier completes nothing.",
              window->open_epochs > 0 ? "the call that matches the one that opened it, such as "
                                        "MPI_Win_unlock"
                                      : "a second MPI_Win_fence on every rank");
    sl_refuse(CAUSE_MISSING_WAIT, window->transfers->access.site, 0,
              "nothing completes %s at @1 before %s.",
              sl_mpi_access_name(window->transfers->access.kind), before);
}

static void refuse_open_epoch(const Window *window)
{
    if (window->open_epochs <= 0)
        return;
    sl_advise("End each epoch with its own call, such as MPI_Win_unlock for MPI_Win_lock.");
    sl_refuse(CAUSE_MISSING_WAIT, sl_mpi_call.site, window->opener.site,
              "%s is called at @1, but the epoch of %s at @2 is still open.", sl_mpi_call.name,
              window->opener.name);
}

int MPI_Win_fence(int assertions, MPI_Win win)
{
    Window *window = enter_together(SL_MPI_THIS_CALL, win);
    if (!window)
        return sl_mpi_leave(PMPI_Win_fence(assertions, win));
    refuse_open_epoch(window);
    if (window->transfers && (assertions & MPI_MODE_NOPRECEDE)) {
        sl_advise("Pass 0 to the fence that closes an epoch.");
        sl_refuse(CAUSE_MISSING_WAIT, sl_mpi_call.site, window->transfers->access.site,
                  "MPI_MODE_NOPRECEDE at @1 tells MPI that the fence has nothing to complete, but "
                  "%s at @2 comes before it.",
                  sl_mpi_access_name(window->transfers->access.kind));
    }
    close_fenced_epoch(window);
    int result = SL_MPI_WAITING(PMPI_Win_fence(assertions, win));
    window->follows_fence = !(assertions & MPI_MODE_NOSUCCEED);
    window->held_all = true;
    sl_mpi_open_epoch(&window->fenced);
    return sl_mpi_leave(result);
}

static void check_pairing(const Window *window, int target, bool opens)
{
    bool is_open = target == EVERY_TARGET ? window->reaches_all : window->is_locked[target];
    if (opens && (is_open || window->reaches_all))
        refuse_open_epoch(window);
    if (opens && window->open_epochs == 0)
        refuse_unfinished(window, "another epoch begins");
    if (opens || is_open)
        return;
    sl_advise("Open the epoch first, for the same rank: MPI_Win_unlock needs MPI_Win_lock.");
    sl_refuse(CAUSE_NONE, sl_mpi_call.site, 0, "%s at @1 ends an epoch that is not open.",
              sl_mpi_call.name);
}

/* Opens or closes an epoch other than a fence's. */
static void enter_epoch_call(SlMpiCall call, int target, bool opens, MPI_Win win)
{
    sl_mpi_enter_call(call, "%s", call.name);
    Window *window = window_of(win);
    if (!window)
        return;
    check_pairing(window, target, opens);
    if (!opens)
        release(window, target);
    if (target == EVERY_TARGET)
        window->reaches_all = opens;
    else
        window->is_locked[target] = opens;
    window->open_epochs += opens ? 1 : -1;
    window->opener = opens ? call : window->opener;
    window->held_all = false;
}

static void lock_or_unlock(SlMpiCall call, int target, bool opens, MPI_Win win)
{
    const Window *window = window_of(win);
    sl_mpi_call = call;
    if (window)
        sl_mpi_check_rank_among(target, SL_TARGET, window->ranks);
    if (target != MPI_PROC_NULL)
        enter_epoch_call(call, target, opens, win);
}

int MPI_Win_lock(int kind, int target, int assertions, MPI_Win win)
{
    lock_or_unlock(SL_MPI_THIS_CALL, target, true, win);
    return sl_mpi_leave(PMPI_Win_lock(kind, target, assertions, win));
}

int MPI_Win_unlock(int target, MPI_Win win)
{
    lock_or_unlock(SL_MPI_THIS_CALL, target, false, win);
    return sl_mpi_leave(PMPI_Win_unlock(target, win));
}

int MPI_Win_lock_all(int assertions, MPI_Win win)
{
    enter_epoch_call(SL_MPI_THIS_CALL, EVERY_TARGET, true, win);
    return sl_mpi_leave(PMPI_Win_lock_all(assertions, win));
}

int MPI_Win_unlock_all(MPI_Win win)
{
    enter_epoch_call(SL_MPI_THIS_CALL, EVERY_TARGET, false, win);
    return sl_mpi_leave(PMPI_Win_unlock_all(win));
}

int MPI_Win_start(MPI_Group targets, int assertions, MPI_Win win)
{
    enter_epoch_call(SL_MPI_THIS_CALL, EVERY_TARGET, true, win);
    return sl_mpi_leave(PMPI_Win_start(targets, assertions, win));
}

int MPI_Win_complete(MPI_Win win)
{
    enter_epoch_call(SL_MPI_THIS_CALL, EVERY_TARGET, false, win);
    return sl_mpi_leave(PMPI_Win_complete(win));
}

int MPI_Win_wait(MPI_Win win)
{
    sl_mpi_enter("%s", __func__);
    return sl_mpi_leave(PMPI_Win_wait(win));
}

#define WATCH_FLUSH(name, parameters, arguments, whom)                                             \
    int name(LIST parameters)                                                                      \
    {                                                                                              \
        sl_mpi_enter("%s", __func__);                                                              \
        release(window_of(win), whom);                                                             \
        return sl_mpi_leave(P##name arguments);                                                    \
    }

WATCH_FLUSH(MPI_Win_flush, (int target, MPI_Win win), (target, win), target)
WATCH_FLUSH(MPI_Win_flush_local, (int target, MPI_Win win), (target, win), target)
WATCH_FLUSH(MPI_Win_flush_all, (MPI_Win win), (win), EVERY_TARGET)
WATCH_FLUSH(MPI_Win_flush_local_all, (MPI_Win win), (win), EVERY_TARGET)

int MPI_Win_free(MPI_Win *win)
{
    Window *window = enter_together(SL_MPI_THIS_CALL, *win);
    if (!window)
        return sl_mpi_leave(PMPI_Win_free(win));
    refuse_unfinished(window, "its window is freed");
    refuse_open_epoch(window);
    int result = SL_MPI_WAITING(PMPI_Win_free(win));
    Window **link = &windows;
    while (*link != window)
        link = &(*link)->next;
    *link = window->next;
    PMPI_Comm_free(&window->fenced.comm);
    free(window->fenced.at_opening);
    free(window->extents);
    free(window->is_locked);
    free(window);
    return sl_mpi_leave(result);
}

/* A window may be kept for the next call, and so may a lock on it. */
void sl_mpi_refuse_open_epochs(void)
{
    for (const Window *window = windows; window; window = window->next)
        refuse_unfinished(window, "the function returns");
}
