/*
 * What each process did during one call, and when. It is recorded only on request, into a mapped
 * file beside the status file, so a call that never ends leaves its timeline too.
 */
#pragma once

#include <stdint.h>

/* The number is that of the process's status file. */
#define SL_TIMELINE_FILE "timeline.%d"
/* Asks a program with its own main() for a timeline. */
#define SL_TIMELINE_VARIABLE "SPEEDLAB_TIMELINE"

#define SL_MOST_EVENTS 32768

typedef enum {
    SL_NO_EVENT,
    SL_WORKING,
    SL_WAITING,
    SL_IN_MPI,
    SL_KERNEL_RUNS,
    SL_COPY_TO_DEVICE,
    SL_COPY_TO_HOST,
    SL_COPY_WITHIN,

    /* These take no time. They follow an SL_IN_MPI, and say what that call depends on. */
    SL_SENT_TO,
    SL_RECEIVED_FROM,
    SL_JOINED, /* a collective of all ranks; `peer` is the one that it waits for */
    SL_EVENT_KINDS,
} SlEventKind;

/* Values of `peer` that are no rank. */
enum { SL_NOBODY = -1, SL_ANYBODY = -2, SL_EVERYBODY = -3 };

typedef struct {
    double start, end; /* in seconds since the call began; `end` is negative until it is known */
    uint64_t site;     /* a return address, or 0 */
    uint64_t bytes;
    float cpu_seconds;
    int32_t kind;
    int32_t lane; /* the number of the thread; for a kernel or a copy, that of the stream */
    int32_t peer;
    char name[48];
} SlEvent;

typedef struct {
    double origin; /* when the call began, by CLOCK_MONOTONIC */
    int32_t is_complete;
    int32_t is_cut; /* there was no room for what came after `cut_at` */
    double cut_at;
    int32_t is_modelled; /* the times come from an emulator's model, and not from a clock */

    /* These go on counting when `events` is full. */
    uint64_t event_count;
    double working_seconds; /* CPU time of the main thread */
    uint64_t messages, collectives, message_bytes;

    SlEvent events[SL_MOST_EVENTS];
} SlTimeline;
