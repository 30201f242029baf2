/* Checks and times integrate. Its peer is the same code on one core, which bench/peers times in a
 * run of its own. */
#pragma once

#include "cpu.h"

#include <float.h>
#include <math.h>

#define TIMED_STEPS 100000000
#define ROUNDS_ALONE 5

typedef double (*Integrate)(double a, double b, long steps);

/* Threads of one process, or ranks. */
typedef struct {
    int cores;
    bool leads;
    /* Gives every member the leader's value. */
    void (*share)(double *value);
    /* Returns once all members have called it. */
    void (*meet)(void);
} Team;

static inline double serial_integrate(double a, double b, long steps)
{
    double width = (b - a) / (double)steps;
    double sum = 0;
    for (long i = 0; i < steps; i++) {
        double x = a + ((double)i + 0.5) * width;
        sum += 4 / (1 + x * x);
    }
    return sum * width;
}

typedef struct {
    Integrate integrate;
    double a, b;
    long steps;
    double result;
} Integral;

static inline void evaluate(void *data)
{
    Integral *integral = data;
    integral->result = integral->integrate(integral->a, integral->b, integral->steps);
}

/* Ranks must agree on the number of rounds, so it does not depend on their clocks. */
static inline double team_seconds(const Team *team, Integral *integral)
{
    double times[MOST_ROUNDS];
    int rounds = team->cores > 1 ? MOST_ROUNDS : ROUNDS_ALONE;
    for (int round = 0; round < rounds; round++) {
        team->meet();
        double start = now();
        evaluate(integral);
        team->meet();
        times[round] = now() - start;
    }
    return median(times, rounds);
}

static inline void compare(const Team *team, char **paths, long steps)
{
    bool is_timed = steps == TIMED_STEPS;
    char size[64];
    snprintf(size, sizeof size, "%ld steps", steps);

    Integral serial = {serial_integrate, uniform(-0.6, 0.4), uniform(1, 2), steps, NAN};
    if (team->leads)
        evaluate(&serial);
    team->share(&serial.a);
    team->share(&serial.b);
    team->share(&serial.result);
    double tolerance = ((double)steps + 32) * DBL_EPSILON * serial.result;

    for (; *paths; paths++) {
        Integral rung = {(Integrate)load_rung(*paths, "integrate"), serial.a, serial.b, steps, NAN};
        double seconds = team_seconds(team, &rung);
        require_right(fabs(rung.result - serial.result) <= tolerance, *paths, size);
        if (is_timed && team->leads)
            report(size, "-", *paths, seconds, 0);
    }
}

static inline void compare_all(const Team *team, char **paths)
{
    static const long sizes[] = {1, 7, 97, 1000003, TIMED_STEPS};
    srand48(time(NULL));
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        compare(team, paths, sizes[i]);
}
