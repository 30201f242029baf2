#include "judge/trial/cost.h"

static void cost_free(gpointer data)
{
    Cost *cost = data;
    g_free(cost->evidence);
    g_free(cost->cure);
    g_free(cost);
}

Costs *costs_new(void)
{
    return g_ptr_array_new_with_free_func(cost_free);
}

Cost *costs_add(Costs *costs, Cause cause, Location location, double factor, const char *format,
                ...)
{
    Cost *cost = g_new(Cost, 1);
    *cost = (Cost){.cause = cause, .location = location, .factor = factor};
    va_list arguments;
    va_start(arguments, format);
    cost->evidence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(costs, cost);
    return cost;
}

void cost_advise(Cost *cost, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(cost->cure);
    cost->cure = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

static gint by_factor(gconstpointer left, gconstpointer right)
{
    const Cost *a = *(Cost *const *)left, *b = *(Cost *const *)right;
    return (a->factor < b->factor) - (a->factor > b->factor);
}

void costs_rank(Costs *costs)
{
    g_ptr_array_sort(costs, by_factor);
}
