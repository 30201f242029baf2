/* Which of OpenACC's loops run in parallel, and at which levels, as GCC assigns them. */
#include "models/openacc/dialect.h"

#define LEVELS "gang worker vector"

static int file_flags(const Pragma *pragma)
{
    /* Whether a region shares a loop among its gangs would depend on the functions that it calls.
     */
    if (pragma_starts_with(pragma, "routine") && pragma_find(pragma, "gang"))
        return FILE_IS_UNUSUAL;
    return pragma_starts_with(pragma, "declare") ? FILE_DECLARES_DATA : 0;
}

static gboolean is_loop(const Pragma *pragma)
{
    return pragma_starts_with(pragma, "parallel kernels serial loop") &&
           pragma_find(pragma, "loop");
}

static gboolean is_independent(const Pragma *pragma)
{
    return is_loop(pragma) && !pragma_find(pragma, "seq auto");
}

static gboolean may_go_to_gangs(const Pragma *pragma)
{
    return is_independent(pragma) && (pragma_find(pragma, "gang") || !pragma_find(pragma, LEVELS));
}

static gboolean any_names_gangs(const GPtrArray *pragmas)
{
    for (guint i = 0; i < pragmas->len; i++)
        if (is_loop(pragmas->pdata[i]) && pragma_find(pragmas->pdata[i], "gang"))
            return TRUE;
    return FALSE;
}

static void describe_loop(Construct *loop, const GPtrArray *inner)
{
    const Pragma *pragma = loop->pragma;
    const Pragma *region = NULL;
    gboolean is_outermost = TRUE, has_level_left = TRUE;
    for (const Construct *around = loop; around && !region; around = around->outer) {
        is_outermost &= !around->is_parallel;
        has_level_left &= !around->has_vector;
        region = around->is_region ? around->pragma : NULL;
    }
    loop->loops = pragma_loops(pragma);
    if (region && !pragma_starts_with(region, "parallel")) {
        /* In `kernels`, the compiler runs a loop in parallel only where it is safe or promised. */
        loop->is_parallel =
            pragma_starts_with(region, "kernels") && pragma_find(pragma, "independent");
        return;
    }
    gboolean names_level = pragma_find(pragma, LEVELS) != 0;
    loop->is_parallel = is_independent(pragma) && has_level_left &&
                        (names_level || (region && !any_names_gangs(inner)));
    if (!loop->is_parallel)
        return;
    loop->has_gangs = region && is_outermost && may_go_to_gangs(pragma);
    loop->has_vector = pragma_find(pragma, "vector") != 0;
    loop->has_lanes = !names_level || pragma_find(pragma, "worker vector");
    loop->sharing =
        (loop->has_gangs ? SHARED_BY_GROUPS : 0) | (loop->has_lanes ? SHARED_BY_LANES : 0);
}

/* A loop with no level goes to the gangs unless it lies inside a worker or a vector loop. */
static gboolean shares_a_loop(const Construct *region, const GPtrArray *inner)
{
    if (region->is_parallel)
        return region->has_gangs;
    for (guint i = 0; i < inner->len; i++)
        if (is_independent(inner->pdata[i]))
            return may_go_to_gangs(inner->pdata[i]) || any_names_gangs(inner);
    return FALSE;
}

static void describe(Construct *construct, const GPtrArray *inner)
{
    const Pragma *pragma = construct->pragma;
    construct->is_region = pragma_starts_with(pragma, "parallel kernels serial");
    construct->may_open_body = construct->is_region;
    construct->gangs_clause = pragma_find(pragma, "num_gangs");
    if (is_loop(pragma))
        describe_loop(construct, inner);
    if (pragma_starts_with(pragma, "kernels")) {
        construct->hides_scalars = TRUE;
        construct->region_flags = REGION_LEFT_TO_COMPILER;
    } else if (pragma_starts_with(pragma, "parallel") && shares_a_loop(construct, inner)) {
        construct->region_flags = REGION_SHARES_A_LOOP;
    }
}

const Dialect openacc_dialect = {"acc", file_flags, describe};
