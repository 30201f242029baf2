/* Why a program with OpenMP or POSIX threads is slow. docs/slowness-cpu.md explains the estimates.
 */
#pragma once

#include "judge/costs/metered_run.h"
#include "judge/trial/hooks.h"

/* A model's `count_costs` hook. */
void count_thread_costs(Trial *trial, const Call *timed, Costs *costs);

/* Of a hang. The small cases run on more threads than cores, where overhead can use up the time. */
Diagnosis diagnose_thread_overhead;

/* For a model whose ranks have one thread: only the costs of the loops themselves. */
void count_loop_costs(const Trial *trial, Costs *costs);

/* Adds the costs in counts that are at hand, if their factors reach `least_factor`. */
void add_thread_costs(const Metered *metered, double least_factor, Costs *costs);
