/*
 * Times for the timeline of an emulated GPU. The emulator says what each piece of work must wait
 * for, and this gives it a duration, and an engine: one for kernels, and one for copies in each
 * direction. The host's clock advances only when it queues work or waits.
 */
#pragma once

#include "timeline.h"

#define SL_MODEL_QUEUES 64

typedef struct {
    SlEventKind kind;
    int queue;
    uint32_t stamp; /* grows along a queue, as the emulator's vector clocks do */
    int lane;
    uint64_t size; /* bytes of a copy, threads of a kernel */
    uintptr_t site;
    const char *name;
} SlDeviceWork;

void sl_model_begin(void);

/* `ended` has, for each of `queues`, the latest stamp that must have ended first. */
void sl_model_queue(SlDeviceWork work, const uint32_t *ended, int queues);
void sl_model_wait(const uint32_t *ended, int queues, uintptr_t site);
