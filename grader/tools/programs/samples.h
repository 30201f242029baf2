/* Where a program's threads were, at regular moments of their CPU time. */
#pragma once

#include "tools/programs/subject.h"

/* An address in an executable or a library. The strings are interned. */
typedef struct {
    const char *object; /* its path */
    const char *symbol; /* or NULL */
    guint64 address;    /* as addr2line takes it; 0 where that is not known */
} Frame;

typedef struct {
    int process, thread;
    guint first_frame, frames; /* the innermost first */
    guint count;               /* of equal samples */
} Sample;

typedef struct {
    const char *sampler; /* "perf" or "gprof" */
    double period;       /* in seconds */
    GArray *samples, *frames;
    gboolean has_callers;
    gboolean is_partial; /* the run was stopped at its time limit */
    ProgramRun *run;
} Sampling;

Sampling *sampling_new(const char *sampler, double period);
void sampling_free(Sampling *sampling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sampling, sampling_free)

/* A frame belongs to the latest sample. */
void sampling_add_sample(Sampling *sampling, int process, int thread, guint count);
void sampling_add_frame(Sampling *sampling, Frame frame);

/* Whether it is a library of the system, or no file at all. */
gboolean object_is_of_system(const char *object);

/* perf.c. The start of a `perf record` command that works here, or NULL with the reason in
 * `lack`. */
Words *perf_find(const Scratch *scratch, const char **lack);
Sampling *perf_sample(const Words *perf, const Subject *subject, const Trial *trial, Team team,
                      const Scratch *scratch, GError **error);
/* Reads what `perf script` prints. The addresses come from the objects' symbol tables. */
void perf_read_script(Sampling *sampling, const char *script);

/* gprof.c. The program must have been linked with this flag. */
#define GPROF_FLAG "-pg"
Sampling *gprof_sample(const Subject *subject, const Trial *trial, Team team, GError **error);
/* Reads the histogram in a gmon.out. Returns FALSE where that is damaged. */
gboolean gprof_read_histogram(Sampling *sampling, GBytes *file, const char *executable);
