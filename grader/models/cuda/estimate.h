/*
 * Estimates the time of a survey's work on a large GPU, to tell which cost matters most.
 *
 * A kernel needs several resources at once: instruction slots, the L1 cache and shared memory, the
 * L2 cache, the GPU's memory, the atomic units, and enough warps to hide latency. Its time is a
 * little more than that of the resource that it needs longest. To weigh a cost, take it out of the
 * Demand and estimate again.
 */
#pragma once

#include "models/cuda/survey.h"

#define MULTIPROCESSORS 132
#define THREADS_OF_A_MULTIPROCESSOR 2048

/* One kernel's sums over all its launches, in requests unless a name says otherwise. */
typedef struct {
    Kernel kernel;
    double steps, step_lanes, absent_lanes, early_lanes;
    double plain_slots, costly_slots;
    double loads, global_requests, shared_requests, atomics;
    double loaded_values; /* from global and shared memory */
    double sectors, ideal_sectors, cache_lines, fetched_sectors, partial_stores;
    double conflicts, contended;
} Demand;

Demand demand_of(const Kernel *kernel);

/* On one multiprocessor. */
double resident_blocks(const Kernel *kernel);

/* That can run at once on the whole GPU. */
double resident_threads(const Kernel *kernel);

/* Without the time to launch it. */
double estimate_kernel(const Demand *demand);

double estimate_host_call(const HostCall *call);

/* A library is taken to do `flops` at the GPU's peak rate. */
double estimate_survey(const Survey *survey, double flops);
