/* The timeline of `profile`. The tests look at its order and its counts, and never at a speed. */
#include "report/charts/timeline.h"
#include "report/terminal/timeline_text.h"
#include "report/timeline_trace.h"
#include "tests/support.h"
#include "tools/timeline_run.h"

TestSuite(timeline, SANDBOXED);

/* Of the solution, where `path` is NULL. */
static Timeline *recorded(const char *exercise, const char *path)
{
    g_autoptr(Task) task = kit_task(exercise);
    g_autoptr(Machine) machine = machine_detect();
    machine->emulation = EMULATE_ALWAYS;
    machine->cores = MIN(machine->cores, 2);
    g_autoptr(GError) error = NULL;
    Timeline *timeline =
        timeline_run(&(Context){machine, 1, NULL}, task, path ? path : task->solution, &error);
    if (error_is(error, ERROR_UNAVAILABLE) && !strstr(error->message, "recorded"))
        cr_skip_test("%s", error->message);
    cr_assert(timeline, "%s", error->message);
    return timeline;
}

/* The `number`th span of a lane, from 0, whose label contains `label`; or NULL. */
static const Span *span_in(const Timeline *timeline, const char *name, const char *label,
                           int number)
{
    for (guint i = 0; i < timeline->lanes->len; i++) {
        const Lane *lane = timeline->lanes->pdata[i];
        for (guint k = 0; g_str_equal(lane->name, name) && k < lane->spans->len; k++) {
            g_autofree char *own = span_label(&g_array_index(lane->spans, Span, k));
            if (strstr(own, label) && number-- == 0)
                return &g_array_index(lane->spans, Span, k);
        }
    }
    return NULL;
}

Test(timeline, a_thread_waits_at_a_barrier_until_the_other_has_worked)
{
    need_two_cores();
    put_file("pi.c", "#include <omp.h>\n"
                     "double integrate(double a, double b, long steps)\n{\n"
                     "    double width = (b - a) / steps, sum = 0;\n"
                     "#pragma omp parallel\n    {\n"
                     "        for (long i = 0; omp_get_thread_num() == 1 && i < steps; i++) {\n"
                     "            double x = a + (i + 0.5) * width;\n"
                     "            sum += 4 / (1 + x * x);\n        }\n"
                     "#pragma omp barrier\n"
                     "#pragma omp master\n        sum *= width;\n    }\n"
                     "    return sum;\n}\n");
    g_autoptr(Timeline) timeline = recorded("omp-pi", "pi.c");
    const Span *wait = span_in(timeline, "thread 0", "barrier at line 11", 0);
    const Span *work = span_in(timeline, "thread 1", "work", 0);
    cr_assert(wait && work);
    cr_expect_geq(wait->end, work->end);
    cr_expect_not(timeline->is_modelled || timeline->is_partial);
}

Test(timeline, posix_threads_each_have_a_lane)
{
    need_two_cores();
    g_autoptr(Timeline) timeline = recorded("pthread-pi", NULL);
    cr_expect_eq(timeline->lanes->len, 3);
    const Span *join = span_in(timeline, "thread 0", "pthread_join at line", 1);
    const Span *work = span_in(timeline, "thread 2", "work", 0);
    cr_assert(join && work);
    cr_expect_geq(join->end, work->end);
}

Test(timeline, each_rank_has_its_calls_and_their_bytes)
{
    need_two_cores();
    g_autoptr(Timeline) timeline = recorded("mpi-pi", NULL);
    const Span *call = span_in(timeline, "rank 1", "MPI_Allreduce at line", 0);
    const Span *work = span_in(timeline, "rank 0", "work", 0);
    cr_assert(call && work);
    cr_expect_eq(call->bytes, sizeof(double));
    cr_expect_geq(call->end, work->end);
}

Test(timeline, emulated_streams_keep_their_own_order_and_overlap)
{
    g_autoptr(Timeline) timeline = recorded("cuda-streams", NULL);
    const Span *in = span_in(timeline, "stream 1", "copy to the device", 1);
    const Span *kernel = span_in(timeline, "stream 1", "kernel", 0);
    const Span *next_in = span_in(timeline, "stream 2", "copy to the device", 0);
    cr_assert(in && kernel && next_in && span_in(timeline, "host", "wait", 0));
    cr_expect_geq(kernel->start, in->end);
    cr_expect_geq(next_in->start, in->end);
    cr_expect_lt(next_in->start, kernel->end);
    g_autofree char *caveats = timeline_caveats(timeline);
    assert_has(caveats, "not measured");
}

Test(timeline, a_data_region_copies_before_and_after_its_kernels)
{
    g_autoptr(Timeline) timeline = recorded("target-heat", NULL);
    const Span *in = span_in(timeline, "default queue", "copy to the device", 0);
    const Span *kernel = span_in(timeline, "default queue", "kernel", 1);
    const Span *out = span_in(timeline, "default queue", "copy to the host", 0);
    cr_assert(in && kernel && out);
    cr_expect(in->end <= kernel->start && kernel->end <= out->start);
}

Test(timeline, opencl_kernels_have_their_names)
{
    g_autoptr(Timeline) timeline = recorded("opencl-heat", NULL);
    const Span *kernel = span_in(timeline, "default queue", "heat_step", 0);
    const Span *out = span_in(timeline, "default queue", "copy to the host", 0);
    cr_assert(kernel && out);
    cr_expect_leq(kernel->end, out->start);
}

#define STEPS 1000

Test(timeline, spans_too_short_to_see_keep_their_share_in_every_form)
{
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(Span));
    for (int step = 0; step < STEPS; step++) {
        double start = 1e-6 * step, middle = 1e-6 * (step + 0.75), end = 1e-6 * (step + 1);
        const Span pair[] = {{start, middle, ACTIVITY_WORK, "work", 0, 0, NULL},
                             {middle, end, ACTIVITY_WAIT, "<b>\033[2J", 7, 0, NULL}};
        g_array_append_vals(spans, pair, 2);
    }
    g_autoptr(GPtrArray) lanes = g_ptr_array_new();
    Lane lane = {(char[]){"thread 0"}, 0, spans};
    g_ptr_array_add(lanes, &lane);
    const Timeline timeline = {.call = (char[]){"n=1"}, .seconds = 1e-6 * STEPS, .lanes = lanes};

    g_autoptr(GString) text = g_string_new("");
    terminal_timeline(text, (Style){FALSE, 80}, &timeline);
    assert_has(text->str, "#.###.###.###.#");
    assert_has(text->str, "75% busy");
    assert_has(text->str, "at line 7: 250 us, 1,000 times");
    assert_lacks(text->str, "\033");

    g_autofree char *svg = timeline_svg(&timeline, "omp-pi");
    assert_has(svg, "&lt;b&gt;");
    assert_lacks(svg, "<b>");
    assert_lacks(svg, "nan");

    g_autofree char *trace = timeline_trace(&timeline, "omp-pi");
    g_autoptr(json_t) parsed = json_loads(trace, 0, NULL);
    const json_t *events = json_object_get(parsed, "traceEvents");
    cr_assert_eq(json_array_size(events), 2 + 2 * STEPS);
    double free_from = 0;
    for (gsize i = 2; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        cr_assert_geq(json_get_figure(event, "ts"), free_from);
        free_from = json_get_figure(event, "ts") + json_get_figure(event, "dur");
    }
    cr_expect_float_eq(free_from, STEPS, 0.01);
}
