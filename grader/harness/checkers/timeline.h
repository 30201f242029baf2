/* Records the timeline of timeline_file.h. */
#pragma once

#include "timeline_file.h"

#include <stdbool.h>

/* NULL unless a call is being recorded. The functions below then do nothing. */
extern SlTimeline *sl_timeline;

/* Around the call, on the main thread. They record it if the options ask for that. The first is
 * slow, and belongs outside the clock. */
void sl_timeline_prepare(void);
void sl_timeline_begin(void);
void sl_timeline_end(void);

/* A model may define these, to set up its own part of a recording and to add what is left of it. */
void sl_timeline_model_begin(void) __attribute__((weak));
void sl_timeline_model_end(void) __attribute__((weak));

/* Seconds since the call began. An emulator may put its own clock in place of the real one. */
double sl_timeline_now(void);
extern double (*sl_timeline_clock)(void);

/* Returns the stored event, or NULL where there is no room. `name` may be NULL. */
SlEvent *sl_timeline_add(SlEvent event, const char *name);

/* Says that nothing from now on is recorded in full. The threads then add no more events. */
void sl_timeline_cut(void);

typedef struct {
    int lane;      /* 0 for the main thread */
    unsigned call; /* that the rest is about */
    SlEventKind kind;
    SlEvent *event;
    double start;
    double cpu_seconds; /* of this thread, at `start` */
} SlThreadState;

/* A model that records several threads defines this, to give each its own. It cannot be done here,
 * as the CUDA emulator takes every thread-local variable for shared memory. */
SlThreadState *sl_timeline_thread(void) __attribute__((weak));

/* Ends what this thread was doing, and begins the next thing, which SL_NO_EVENT leaves blank.
 * Returns what sl_timeline_add() does. */
SlEvent *sl_timeline_switch(SlEventKind kind, const char *name, const void *site);
void sl_timeline_resume_work(void);
