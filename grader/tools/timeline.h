/* What each thread, rank and stream did during one call, and when. */
#pragma once

#include "judge/trial/trial.h"

typedef enum {
    ACTIVITY_WORK,
    ACTIVITY_WAIT,
    ACTIVITY_MPI,
    ACTIVITY_KERNEL,
    ACTIVITY_COPY_IN,
    ACTIVITY_COPY_OUT,
    ACTIVITY_COPY_WITHIN,
    ACTIVITY_COUNT,
} Activity;

/* "copy to the GPU", and "copy_to_device" for JSON. */
const char *activity_title(Activity activity);
const char *activity_key(Activity activity);

typedef struct {
    double start, end; /* in seconds since the call began */
    Activity activity;
    const char *name; /* interned */
    int line;         /* or 0 */
    double bytes;
    const char *file; /* interned; NULL for the main one */
} Span;

typedef struct {
    char *name; /* "rank 1, thread 0" */
    int rank;
    GArray *spans; /* in order, and apart from each other */
} Lane;

typedef struct {
    char *call; /* "n=7 on 3 threads" */
    double seconds;
    gboolean is_modelled;
    gboolean is_partial;  /* the call went on after `seconds` */
    gboolean was_crowded; /* its threads often had to wait for a core */
    gboolean has_ranks;
    GPtrArray *lanes;
} Timeline;

/* The lanes of a call that has `recordings`. */
Timeline *timeline_new(const Trial *trial, const Call *call);
/* The same for any run of `program`, which `name` describes. It has a Recording for each rank. */
Timeline *timeline_of_recordings(const Trial *trial, const char *name, const char *program,
                                 const GPtrArray *recordings);
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

/* The seconds of each activity between two times. */
typedef struct {
    double of[ACTIVITY_COUNT];
} Shares;

Shares lane_shares(const Lane *lane, double from, double to);

/* All the spans with one name and line, other than work, over all lanes. */
typedef struct {
    Span first;
    double seconds, bytes;
    guint count;
} Total;

/* An array of Total, the longest first. */
GArray *timeline_totals(const Timeline *timeline);

/* "MPI_Recv at line 7" */
char *span_label(const Span *span);

/* Sentences on how the times were got, where they are not simply those of the whole call; or "". */
char *timeline_caveats(const Timeline *timeline);

/* All but the spans. docs/timeline.md lists the fields. */
json_t *timeline_summary(const Timeline *timeline);
