/* A submission's survey beside the solution's, from which the costs of CUDA code are found. */
#pragma once

#include "judge/trial/cost.h"
#include "models/cuda/estimate.h"

typedef struct {
    const Survey *survey; /* NULL for a solution that is not here; all its figures are then 0 */
    double seconds;       /* estimated */
    Demand total;         /* its `kernel` is the one that takes longest */
} Program;

typedef struct {
    const Trial *trial;
    Program own, solution;
} Comparison;

Comparison comparison_of(const Trial *trial, const Survey *own, const Survey *solution);

/* Takes one cost out of a kernel's demand. */
typedef void Cure(Demand *demand, const Comparison *comparison);

/* How many times as fast the call would be, but never faster than the solution. */
double gain_from_cure(const Comparison *comparison, Cure *cure);
double gain_from_saving(const Comparison *comparison, double seconds);

/* The site in the learner's code with the highest score above 0, or NULL. */
const Site *worst_site(const Survey *survey, double (*score)(const Site *));

/* "line 7" */
char *comparison_place(const Comparison *comparison, Location location);

/* Each adds the costs of one kind that it finds. */
void find_memory_costs(const Comparison *comparison, Costs *costs);
void find_launch_costs(const Comparison *comparison, Costs *costs);
void find_low_occupancy(const Comparison *comparison, Costs *costs); /* one of those */
void find_instruction_costs(const Comparison *comparison, Costs *costs);
