#include "tools/profile.h"

#include "judge/judge.h"
#include "judge/trial/hooks.h"
#include "judge/workbench.h"
#include "tools/roofline.h"
#include "tools/timeline_run.h"

#define PROFILE_FORMAT 1

static const char *why_no_roofline(const Task *task, const json_t *record)
{
    if (!task_is_timed(task))
        return "this exercise has no timed case.";
    if (json_is_object(json_object_get(record, "performance")))
        return "this machine's ceilings, or the problem's bytes and flops, are not known.";
    if (placement_of(record) == PLACEMENT_EMULATOR)
        return "it ran on the emulator. Only a GPU can tell how fast it is.";
    return json_get_text(record, "message");
}

static gboolean counted_sizes(const Context *context, const Task *task, const char *text,
                              Sizes *sizes, GError **error)
{
    g_autoptr(Problem) problem = problem_load(task, context->machine, error);
    if (!problem)
        return FALSE;
    *sizes = task_is_timed(task) ? problem->timed
                                 : g_array_index(problem->cases, Sizes, problem->cases->len - 1);
    return workbench_sizes(problem, text, sizes, error);
}

/* A timeline that cannot be had is said, and costs nothing else of the profile. */
static Timeline *add_timeline(json_t *profile, const Context *context, const Task *task,
                              const char *path)
{
    g_autoptr(GError) cause = NULL;
    Timeline *timeline = timeline_run(context, task, path, &cause);
    if (timeline)
        json_object_set_new(profile, "timeline", timeline_summary(timeline));
    else
        json_object_set_new(profile, "no_timeline", json_text(cause->message));
    return timeline;
}

json_t *profile_file(const Context *context, const Task *task, const char *path, const char *sizes,
                     Timeline **timeline, GError **error)
{
    const Profiler *profiler = hooks_of(task)->profiler;
    Sizes counted = {{0}};
    if (sizes && !profiler) {
        fail(error, ERROR_USAGE,
             "cannot use --case for %s: it is for CUDA's counters. Leave it out.", task->name);
        return NULL;
    }
    if (profiler && !counted_sizes(context, task, sizes, &counted, error))
        return NULL;
    g_autoptr(json_t) record = judge_file(context, task, path, error);
    if (!record)
        return NULL;
    json_t *roofline = roofline_of(json_object_get(record, "performance"));
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(json_t) profile = json_pack(
        "{s:i, s:s, s:o, s:O, s:o?, s:s?, s:n, s:n, s:n, s:n, s:n, s:n}", "format", PROFILE_FORMAT,
        "exercise", task->name, "file", json_text(name), "record", record, "roofline", roofline,
        "no_roofline", roofline ? NULL : why_no_roofline(task, record), "nsight", "counts",
        "no_counts", "poor_pattern", "timeline", "no_timeline");
    Verdict verdict = verdict_of(record);
    if (!verdict_is_right(verdict) && verdict != VERDICT_SLOW)
        return g_steal_pointer(&profile);
    *timeline = add_timeline(profile, context, task, path);
    if (profiler && placement_of(record) == PLACEMENT_GPU) {
        json_t *nsight = profiler->read_counters(context, task, path, counted, error);
        if (!nsight)
            return NULL;
        json_object_set_new(profile, "nsight", nsight);
    }
    if (profiler)
        profiler->add_counts(profile, context, task, record);
    if (interrupt_signal()) {
        fail_cancelled(error);
        return NULL;
    }
    return g_steal_pointer(&profile);
}
