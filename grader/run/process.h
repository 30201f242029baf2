/*
 * A child process and everything that it starts.
 *
 * Each runs under speedlab-keeper, which kills the whole tree when the program ends, when we
 * let go of it, or when we die. Time, memory, output and disk are watched from here by polling,
 * because `ulimit -v` kills the sanitizers and CUDA at start.
 */
#pragma once

#include "base/words.h"
#include "run/cancel.h"
#include "run/sandbox.h"

/* For a contained command. */
#define MOST_DISK_BYTES ((gsize)512 << 20)

typedef struct {
    const Words *argv;
    const char *folder;       /* the working directory and TMPDIR; NULL leaves both alone */
    const Words *environment; /* NAME=VALUE, on top of ours; may be NULL */
    Cancel *cancel;           /* may be NULL */
    const Sandbox *sandbox;   /* contains it, in `folder`; may be NULL */
    const Words *readable;    /* more files that a contained command sees; may be NULL */
    const Words *srun;        /* starts `argv` as ranks, and is not contained itself; may be NULL */
} Command;

typedef struct {
    double seconds;
    gsize memory_bytes;
    gsize output_bytes;
} Limits;

typedef enum {
    ENDED_READY, /* the awaited descriptor can be read; the process goes on */
    ENDED_EXIT,
    ENDED_TIME,
    ENDED_MEMORY,
    ENDED_OUTPUT,
    ENDED_PROCESSES,
    ENDED_DISK,
    ENDED_CANCELLED,
} Ending;

typedef struct Process Process;

Process *process_start(const Command *command, GError **error);

typedef void OutputFunc(const char *bytes, gsize count);

/* Each may be NULL. The first three are paths of files. */
typedef struct {
    const char *input, *output, *errors;
    OutputFunc *on_output; /* gets what goes to the log */
} Streams;

/* For a user's own program. Its files may have any size. Its log has no limit either, and keeps
 * only the start and the end. */
Process *process_start_with(const Command *command, const Streams *streams, GError **error);

/* Kills whatever is left of the tree, and waits until it is gone. */
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

/* Waits for `ready_fd` (or -1), the end, or a limit. The size of the file `output_fd` (or -1)
 * counts as output, beside what the process writes to its standard streams. */
Ending process_wait(Process *process, int ready_fd, int output_fd, const Limits *limits);

/* Once srun has started contained ranks, puts those on this node under the limits too. */
void process_watch_ranks(Process *process);

/* Sends a signal to every process of the tree, or only to `pid` if that is not 0. */
void process_signal(const Process *process, int pid, int number);

/* Our number for the process of the tree that calls itself `pid`, or 0. They differ in a sandbox.
 */
int process_find(const Process *process, int pid);

gsize process_memory(const Process *process);

/* What the living processes of the tree have used. */
double process_cpu_seconds(const Process *process);

/* Standard output and error so far, as text. */
const char *process_log(const Process *process);

/* After ENDED_EXIT: the exit status, or 128 plus the signal. */
int process_status(const Process *process);

typedef struct {
    Ending ending;
    int status;
    char *log;
} Finished;

/* Runs a tool to its end under the limits for compilers. NULL only where it could not be started
 * or was cancelled. */
Finished *process_run(const Command *command, GError **error);
gboolean finished_well(const Finished *finished);
void finished_free(Finished *finished);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finished, finished_free)

/* The same for a tool that must succeed. Returns what it printed; `purpose` reads "cannot ...". */
char *process_output(const Command *command, const char *purpose, GError **error);
