/*
 * What the judge and the meter agree on.
 *
 * The judge adds probes to the assembly of an optimised build (judge/costs/assembly.c). Each probe
 * has a site, which is its number, and a kind. After the call the meter writes SL_COUNTS_FILE:
 *
 *   phases SHAPE WORK TIME SITE SHARE TEAM PIECES HAS_CHUNKS HAS_TASKS
 *   site SITE COUNT AMOUNT SAMPLES SERIAL_SAMPLES STRIDED STRIDED_BYTES SHARED WRITERS
 *        MOST_TASKS TASK_WORK LONE_WORK
 *   call WORK IS_CUT_SHORT HAS_UNKNOWN_THREADS
 *
 * Work and time are in instructions, and a slow instruction counts as several. SHARE is the time of
 * the worst phase, in thousandths of its work.
 */
#pragma once

typedef enum {
    SL_PROBE_BLOCK, /* a basic block starts */
    SL_PROBE_LOAD,
    SL_PROBE_STORE,
    SL_PROBE_ATOMIC,

    /* Around a call of a library. */
    SL_PROBE_COPY,
    SL_PROBE_ALLOCATION,
    SL_PROBE_REGION,
    SL_PROBE_BARRIER,
    SL_PROBE_CHUNK, /* a thread asks for its next piece of a loop, or its next section */
    SL_PROBE_TASK,
    SL_PROBE_TASKLOOP,
    SL_PROBE_TASKWAIT,
    SL_PROBE_CRITICAL,
    SL_PROBE_LOCK, /* its first argument tells it from other locks */
    SL_PROBE_UNLOCK,
    SL_PROBE_CREATE,
    SL_PROBE_JOIN,
    SL_PROBE_EXIT,
    SL_PROBE_WAIT,  /* of a POSIX thread, for a barrier, a condition or a semaphore */
    SL_PROBE_CORES, /* it asks how many there are */
    SL_PROBE_SYSCONF,
    SL_PROBE_KINDS,
} SlProbeKind;

/* A probe passes one number. `detail` is the logarithm of an access's bytes, or 1 after a call. */
#define SL_PROBE(site, kind, detail) ((site) << 8 | (kind) << 3 | (detail))
#define SL_PROBE_SITE(probe) ((probe) >> 8)
#define SL_PROBE_KIND(probe) ((SlProbeKind)((probe) >> 3 & 31))
#define SL_PROBE_DETAIL(probe) ((probe)&7)
#define SL_MOST_SITES (1 << 16)

/* A thread's blocks and accesses are sampled for a window at the start of each period of its work.
 * The period is prime, so that it does not keep step with a loop. */
#define SL_SAMPLE_WINDOW 2048
#define SL_SAMPLE_PERIOD 300007

#define SL_CACHE_LINE 64

/* GCC's library queues no more. The thread that meets a longer taskloop runs all of it. */
#define SL_QUEUED_TASKS_A_THREAD 64

/* How the work of a phase is spread. A phase ends wherever all threads meet. */
typedef enum {
    SL_SHAPE_SERIAL, /* there is no team */
    SL_SHAPE_ALONE,  /* there is one, but nearly all the work is done in sequence */
    SL_SHAPE_NARROW, /* too few threads, or too few pieces of work */
    SL_SHAPE_WIDE,
    SL_SHAPES,
} SlShape;
