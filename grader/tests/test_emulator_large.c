/* Large sizes on the emulator, and what it does when it is too slow. */
#include "tests/support.h"

#include "judge/calls/large.h"
#include "judge/judge.h"

TestSuite(emulator_large, SANDBOXED);

Test(emulator_large, the_timed_case_is_halved_to_four_million_elements)
{
    const char *const rows[][2] = {
        {"cuda-saxpy", "n=4194309"},
        {"cuda-heat", "rows=2000, cols=2100, steps=1"},
        {"cuda-matmul", "m=2048, n=2048, k=6"},
    };
    g_autoptr(Machine) machine = machine_detect();
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Task) task = kit_task(rows[i][0]);
        g_autoptr(Problem) problem = problem_load(task, machine, NULL);
        g_autofree char *sizes = problem_name_sizes(problem, large_sizes(problem).size);
        cr_expect_str_eq(sizes, rows[i][1]);
    }
}

/* A right saxpy with one more statement in its kernel, and one more on the host. */
static json_t *judge_saxpy(const char *device, const char *host, double seconds)
{
    need_tool("g++");
    g_setenv("SPEEDLAB_NVCC", "/nonexistent", TRUE);
    g_autoptr(Machine) machine = machine_detect();
    machine->emulation = EMULATE_ALWAYS;
    g_autoptr(Task) task = kit_task("cuda-saxpy");
    task->limits.seconds = seconds;
    g_autofree char *source =
        g_strdup_printf("__global__ void k(size_t n, float a, const float *x, float *y) {\n"
                        "    size_t i = blockIdx.x * 256ul + threadIdx.x; %s\n"
                        "    if (i < n) y[i] += a * x[i]; }\n"
                        "extern \"C\" void saxpy(size_t n, float a, const float *x, float *y) {\n"
                        "    size_t blocks = n / 256 + 1; %s\n"
                        "    k<<<blocks, 256>>>(n, a, x, y); }\n",
                        device, host);
    g_autoptr(Sources) sources = sources_add_text(sources_new(), task->file, source);
    return judge_sources(&(Context){machine, 1, NULL}, task, sources, NULL);
}

Test(emulator_large, a_block_outside_the_sample_is_held_to_its_bounds)
{
    g_autoptr(json_t) record = judge_saxpy("if (blockIdx.x == 5000) y[i + n] = 0;", "", 3);
    assert_field(record, "cause", "out-of-bounds");
    assert_has(json_get_text(record, "message"), "block 5000");
}

Test(emulator_large, a_race_that_needs_a_large_size_is_found_in_the_sample)
{
    g_autoptr(json_t) record = judge_saxpy("if (n > 2000000 && i == 256) i = 0;", "", 3);
    assert_field(record, "cause", "data-race");
}

Test(emulator_large, a_cap_on_the_grid_gets_a_case_just_past_it)
{
    g_autoptr(json_t) record = judge_saxpy("", "if (blocks > 32767) blocks = 32767;", 3);
    assert_field(record, "verdict", "wrong");
    assert_has(json_get_text(json_object_get(record, "case"), "description"), "n=8388617");
}

Test(emulator_large, a_grid_that_is_sized_in_float_gets_a_case_that_a_float_rounds)
{
    g_autoptr(json_t) record = judge_saxpy("", "blocks = ceilf(n / 256.0f);", 9);
    assert_field(record, "cause", "tail-missing");
    assert_has(json_get_text(record, "advice"), "A float cannot");
}

Test(emulator_large, its_own_slowness_is_no_timeout)
{
    g_autoptr(json_t) small = judge_saxpy("", "blocks = 2000000000;", 0.2);
    assert_field(small, "verdict", "unavailable");
    g_autoptr(json_t) large = judge_saxpy("", "if (n > 100000) blocks = 2000000000;", 1);
    assert_field(large, "verdict", "correct");
    g_autofree char *not_run = json_line(json_object_get(large, "checks_not_run"));
    assert_has(not_run, "n=1000003");
}

Test(emulator_large, a_block_that_never_ends_is_a_timeout)
{
    g_autoptr(json_t) record = judge_saxpy("while (n) __syncthreads();", "", 0.2);
    assert_field(record, "verdict", "timeout");
}
