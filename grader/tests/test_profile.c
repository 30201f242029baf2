/* `profile` and `debug`. The roofline is tested on given figures, and ncu on a mock. */
#include "base/kit.h"
#include "judge/workbench.h"
#include "models/cuda/nsight.h"
#include "report/charts/roofline.h"
#include "report/terminal/profile_text.h"
#include "tests/support.h"
#include "tools/roofline.h"

TestSuite(profile, SANDBOXED);

#define NCU_TABLE                                                                                  \
    "==PROF== Connected to process 7 (runner)\n"                                                   \
    "\"ID\",\"Kernel Name\",\"Block Size\",\"gpu__time_duration.sum\","                            \
    "\"sm__throughput.avg.pct_of_peak_sustained_elapsed\","                                        \
    "\"l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum\","                                          \
    "\"l1tex__t_requests_pipe_lsu_mem_global_op_st.sum\"\n"                                        \
    "\"\",\"\",\"\",\"us\",\"%\",\"sector\",\"\"\n"                                                \
    "\"0\",\"flip(int, float *)\",\"(32, 8, 1)\",\"1,000\",\"10\",\"65,536\",\"2,048\"\n"          \
    "\"1\",\"tidy()\",\"(1, 1, 1)\",\"2\",\"n/a\",\"0\",\"0\"\n"                                   \
    "\"2\",\"flip(int, float *)\",\"(32, 8, 1)\",\"3,000\",\"50\",\"65,536\",\"2,048\"\r\n"

/* One second on a machine of 100 GB/s and 1000 GFLOP/s, with a link of 10 GB/s. */
static json_t *performance_of(double gigabytes, double gigaflops, double transferred)
{
    return json_pack("{s:s, s:f, s:f, s:f, s:f, s:f, s:f, s:f}", "case", "n=1", "seconds", 1.0,
                     "bytes", gigabytes * 1e9, "flops", gigaflops * 1e9, "transferred_bytes",
                     transferred * 1e9, "peak_bytes_per_second", 1e11, "peak_flops_per_second",
                     1e12, "peak_transfer_per_second", 1e10);
}

Test(profile, a_roof_is_named_only_where_the_code_is_near_it)
{
    const struct {
        double gigabytes, gigaflops, transferred;
        const char *headline, *nearest;
    } rows[] = {
        {90, 20, 0, "memory-bound", "memory"},     {90, 0, 0, "memory-bound", "memory"},
        {0, 800, 0, "compute-bound", "compute"},   {3, 3, 3, "transfer-bound", "transfer"},
        {10, 20, 0, "under every roof", "memory"}, {0, 20, 0, "under every roof", "compute"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(json_t) performance =
            performance_of(rows[i].gigabytes, rows[i].gigaflops, rows[i].transferred);
        g_autoptr(json_t) roofline = roofline_of(performance);
        g_autofree char *headline = roofline_headline(roofline);
        cr_expect_str_eq(headline, rows[i].headline);
        assert_field(roofline, "nearest", rows[i].nearest);

        g_autoptr(json_t) record =
            json_pack("{s:s, s:O, s:{s:s}}", "exercise", "<script>&", "performance", performance,
                      "machine", "gpu", "<b>card");
        g_autofree char *svg = roofline_svg(record, roofline);
        assert_has(svg, "&lt;script&gt;&amp;");
        assert_lacks(svg, "<b>");
        assert_lacks(svg, "nan");
        assert_lacks(svg, "inf");
    }
    cr_expect_null(roofline_of(json_null()));
}

Test(profile, launches_of_a_kernel_are_added_up)
{
    g_autoptr(json_t) nsight = nsight_read(NCU_TABLE);
    const json_t *kernels = json_object_get(nsight, "kernels");
    cr_assert_eq(json_array_size(kernels), 2);
    const json_t *flip = json_array_get(kernels, 0);
    cr_expect_eq(json_get_figure(flip, "launches"), 2);
    cr_expect_float_eq(json_get_figure(flip, "seconds"), 0.004, 1e-9);
    cr_expect_float_eq(json_get_figure(flip, "sm_percent"), 40, 1e-9);
    cr_expect_eq(json_get_figure(flip, "store_sectors"), 131072);
    cr_expect(json_is_null(json_object_get(flip, "load_sectors")));
    cr_expect(json_is_null(json_object_get(json_array_get(kernels, 1), "sm_percent")));

    json_object_set_new(nsight, "case", json_string("n=1"));
    g_autoptr(json_t) profile =
        json_pack("{s:{s:s, s:s}, s:s, s:O}", "record", "exercise", "cuda-sum", "verdict",
                  "correct", "no_roofline", "untimed", "nsight", nsight);
    g_autofree char *text = profile_text(profile, NULL, (Style){FALSE, 80});
    cr_expect(g_regex_match_simple("flip +2 +4 ms +- +40 +- +- +32.0\n", text, 0, 0), "%s", text);
}

Test(profile, counters_that_are_not_permitted_are_said_to_be)
{
    g_autoptr(json_t) refused = nsight_read("==ERROR== ERR_NVGPUCTRPERM - The user does not\n");
    assert_has(json_get_text(refused, "problem"), "not permitted");
    g_autoptr(json_t) other = nsight_read("==ERROR== Unknown \xff metric\n\"\n");
    assert_has(json_get_text(other, "problem"), "Unknown");
}

static void put_script(const char *path, const char *text)
{
    cr_assert(file_write_mode(path, text, -1, 0700, NULL));
}

Test(profile, ncu_runs_round_the_runner_and_reports_after_it)
{
    put_script("ncu", "#!/bin/sh\necho \"given $*\"\nfor last; do :; done\n\"$last\" && "
                      "cat <<'END'\n" NCU_TABLE "END\n");
    g_autofree char *ncu = g_canonicalize_filename("ncu", NULL);
    g_autoptr(Task) task = kit_task("omp-pi");
    g_autoptr(Machine) machine = machine_detect();
    g_autoptr(Trial) trial =
        workbench_open(&(Context){machine, 1, NULL}, task, task->solution, NULL);
    cr_assert(trial);
    Sizes sizes = {{0}};
    cr_assert(workbench_sizes(trial->problem, "steps=256", &sizes, NULL));
    g_autoptr(json_t) nsight = nsight_measure(trial, ncu, sizes, NULL);
    assert_field(nsight, "case", "steps=256");
    assert_has(json_get_text(nsight, "raw"), "given --clock-control none --csv --page raw");
    cr_expect_eq(json_array_size(json_object_get(nsight, "kernels")), 2);
    cr_expect(json_is_null(json_object_get(nsight, "problem")));
}

Test(profile, the_chart_goes_beside_the_learners_file)
{
    need_two_cores();
    g_autoptr(Run) init = speedlab("init", ".");
    g_autoptr(Run) run = speedlab("profile", "omp-pi", "--json");
    assert_status(run, 0);
    g_autoptr(json_t) profile = run_object(run);
    assert_field(json_object_get(profile, "roofline"), "nearest", "compute");
    assert_field(profile, "svg", "omp-pi/profile.svg");
    assert_field(profile, "debug", "speedlab debug omp-pi");
    g_autofree char *svg = get_file("omp-pi/profile.svg");
    assert_has(svg, "compute roof");
    assert_field(profile, "timeline_svg", "omp-pi/timeline.svg");
    assert_field(profile, "trace", "omp-pi/trace.json");
    cr_expect_gt(json_get_figure(json_object_get(profile, "timeline"), "seconds"), 0);
}

Test(profile, the_emulator_names_strided_stores_but_nothing_in_the_solution)
{
    need_tool("g++");
    put_file("transpose.cu",
             "__global__ void flip(int rows, int cols, const float *in, float *out)\n{\n"
             "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
             "    if (i < rows * cols)\n"
             "        out[i % cols * rows + i / cols] = in[i];\n}\n"
             "extern \"C\" void transpose(int rows, int cols, const float *in, float *out)\n{\n"
             "    flip<<<(rows * cols + 255) / 256, 256>>>(rows, cols, in, out);\n}\n");
    g_autoptr(Run) naive =
        speedlab("profile", "cuda-transpose", "--emulate", "--file", "transpose.cu");
    assert_status(naive, 0);
    assert_has(naive->out, "stores at line 5 are uncoalesced");
    assert_has(naive->out, "No roofline");

    g_autofree char *solution = kit_path("solutions/cuda-transpose/transpose.cu");
    g_autoptr(Run) taught =
        speedlab("profile", "cuda-transpose", "--emulate", "--json", "--file", solution);
    g_autoptr(json_t) profile = run_object(taught);
    cr_expect_gt(json_get_figure(json_object_get(profile, "counts"), "sectors"), 0);
    cr_expect(json_is_null(json_object_get(profile, "poor_pattern")));
}

Test(profile, a_bad_case_is_refused)
{
    const char *const rows[][3] = {{"cuda-transpose", "row=2", "mean rows"},
                                   {"cuda-transpose", "rows=0", "rows=N"},
                                   {"cuda-transpose", "rows", "rows=N"},
                                   {"omp-pi", "steps=2", "CUDA"}};
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Run) run = speedlab("profile", rows[i][0], "--case", rows[i][1]);
        assert_refused(run, 2, rows[i][2]);
    }
}

Test(profile, a_crash_gets_no_profile_but_opens_in_the_debugger)
{
    need_tool("gdb");
    put_file("pi.c", "#include <stdio.h>\n"
                     "double integrate(double a, double b, long steps)\n{\n"
                     "    printf(\"steps is %ld\\n\", steps);\n"
                     "    return a + b + *(volatile double *)8;\n}\n");
    g_autoptr(Run) profile = speedlab("profile", "omp-pi", "--file", "pi.c");
    assert_status(profile, 1);
    assert_has(profile->out, "speedlab debug omp-pi --file pi.c --seed ");

    put_script("batch-gdb", "#!/bin/sh\nexec gdb -nx -batch \"$@\" -ex continue -ex run\n");
    g_autofree char *gdb = g_canonicalize_filename("batch-gdb", NULL);
    g_setenv("SPEEDLAB_GDB", gdb, TRUE);
    g_autoptr(Run) run = speedlab("debug", "omp-pi", "--file", "pi.c", "--unoptimised");
    assert_status(run, 0);
    assert_has(run->out, "which fails");
    const char *crash = strstr(run->out, "SIGSEGV");
    assert_has(crash, "return a + b");
    assert_has(crash, "Breakpoint 1, integrate");
}
