/*
 * The meter counts the work of a program's threads, and reads no clock.
 *
 * Each thread's clock is the number of instructions that it has run. The clocks are set equal
 * wherever all threads meet, so equal readings stand for the same moment on a machine with a core
 * for each thread, however few cores this one has.
 *
 * Which thread gets a chunk, a task or a lock depends on this machine. So work is cut into pieces
 * at those places, and a phase is taken to last as long as its longest chain of pieces or as an
 * even share of its work, whichever is more. No schedule could be quicker.
 */
#pragma once

#include "checkers/watch.h"
#include "probe.h"

#define SL_MOST_THREADS 2048
#define SL_MOST_PHASES 8192

/* Less work than this is what it costs to find that there is nothing to do. */
#define SL_SMALLEST_PIECE 500

typedef struct {
    uintptr_t address;
    uint32_t probe;
} SlSample;

typedef struct {
    int64_t period;
    int phase, thread;
    int count;
    SlSample samples[2 * SL_SAMPLE_WINDOW];
} SlWindow;

typedef void SlOutlined(void *data);

typedef struct {
    SlOutlined *function;
    uint32_t site;
    bool is_deferred, is_awaited;
    uint64_t done;       /* of the tasks that one call creates */
    int64_t work_before; /* the thread's total at that call */
} SlTask;

typedef struct {
    int64_t alarm;   /* the clock's reading when `sl_meter_left` is 0 */
    int64_t settled; /* the reading up to which work is in the sums below */
    int64_t total, in_phase, in_piece;
    int64_t chain, longest_chain, childrens_chain;
    int64_t locked_at, at_lone_barrier;
    int64_t waited; /* at the running task's latest taskwait, which is at `wait_site` */
    int pieces;
    int locks, nested_regions;
    uint32_t lock_site, wait_site;
    bool is_in_region, asks_for_cores;
    SlTask next_task;
    SlWindow *window;
} SlThread;

typedef struct {
    uint64_t count;
    /* Of a copy, its work outside any team. Of a lock, the work done under it. Of a region or a
     * barrier, the threads that took part. Of a task, how many were not queued. Of a taskwait, the
     * time for which it held up a later task. */
    uint64_t amount;
    uintptr_t lock;
    bool has_many_locks;
    uint64_t most_tasks, task_work; /* of taskloops that are too long for one thread's queue */
    uint64_t lone_work;             /* before a barrier that no team shares */

    uint64_t samples, serial_samples;
    uint64_t strided, strided_bytes; /* lines that it fetched, and how much of them was used */
    uint64_t shared;
    int writers;
    uintptr_t last_address;
    intptr_t last_step;
} SlSite;

typedef struct {
    SlShape shape;
    uint32_t site;
    int team, pieces;
    bool has_chunks, has_tasks;
    int64_t work, longest_chain, time;
} SlPhaseCounts;

typedef struct {
    bool is_on, has_team, has_unknown_threads;
    int cores;
    SlThread threads[SL_MOST_THREADS];
    SlSite sites[SL_MOST_SITES];
    SlPhaseCounts phases[SL_MOST_PHASES];
    SlWindow *windows;
    int thread_count, phase, window_count, most_windows;
} SlMeter;

extern SlMeter sl_meter;
extern __thread SlThread *sl_meter_thread;

/* What a probe leaves on the stack, and afterwards puts back in the registers. */
typedef struct {
    uintptr_t arguments[6];
    uintptr_t r10, r11, address, rbp, flags, return_address, probe;
    uintptr_t result; /* %rax */
} SlRegisters;

/* probes.c */
void sl_meter_set_clock(SlThread *thread, int64_t reading);
void sl_meter_add_work(int64_t work);
void sl_meter_settle(SlThread *thread);
void sl_meter_end_piece(SlThread *thread);
/* What the thread does next might have gone to any other. */
void sl_meter_cut(SlThread *thread);
/* Counts one more, and ends the program where there have been `most`. */
void sl_meter_count(uint32_t site, uint64_t most);

/* phases.c */
void sl_meter_end(void);
void sl_meter_enter(void);
void sl_meter_leave(void);
void sl_meter_open_team(uint32_t site);
void sl_meter_close_team(int team);
void sl_meter_reach_barrier(uint32_t site, int team);

/* library_calls.c */
void sl_meter_before_call(SlThread *thread, SlProbeKind kind, uint32_t site, uintptr_t *arguments);
void sl_meter_after_call(SlThread *thread, SlProbeKind kind, uint32_t site, uintptr_t *result);

/* samples.c adds what the windows show to the sites. */
void sl_meter_read_samples(void);

/* report.c writes the counts so far, and ends the program. */
void sl_meter_cut_short(void) __attribute__((noreturn));
