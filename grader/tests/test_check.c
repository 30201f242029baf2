#include "tests/support.h"

#include "base/kit.h"
#include "base/text.h"

#include <math.h>
#include <sched.h>

#define WRONG_FROM_SEVEN                                                                           \
    "double integrate(double a, double b, long steps) {\n"                                         \
    "    double h = (b - a) / steps, sum = steps >= 7;\n"                                          \
    "    for (long i = 0; i < steps; i++)\n"                                                       \
    "        sum += 4 / (1 + (a + (i + 0.5) * h) * (a + (i + 0.5) * h));\n"                        \
    "    return sum * h;\n"                                                                        \
    "}\n"

TestSuite(check, SANDBOXED);

Test(check, a_right_answer_has_the_contracts_fields_and_what_an_appeal_needs)
{
    need_two_cores();
    g_autofree char *path = kit_path("solutions/omp-pi/pi.c");
    g_autoptr(json_t) record = check_file("omp-pi", path);
    assert_verdict(record, RIGHT_ANSWERS);
    assert_field(record, "exercise", "omp-pi");
    assert_field(record, "ran_on", "cpu");
    cr_expect_eq(json_get_figure(record, "format"), 1);
    cr_expect(json_is_null(json_object_get(record, "cause")));
    cr_expect(json_is_null(json_object_get(record, "line")));
    cr_expect(json_is_integer(json_object_get(record, "seed")));
    cr_expect(json_object_get(record, "required_speedup"));
    cr_expect_gt(json_get_figure(record, "speedup"), 0);
    cr_expect_gt(json_get_figure(json_object_get(record, "performance"), "seconds"), 0);
    cr_expect_geq(json_get_figure(json_object_get(record, "machine"), "cores"), 2);

    const json_t *appeal = json_object_get(record, "appeal");
    assert_file_holds(path, json_get_text(appeal, "source"));
    assert_has(json_get_text(appeal, "flags"), "-fopenmp");
    assert_has(json_get_text(appeal, "flags"), "-falign-loops=64");
    cr_expect(json_get_text(appeal, "exercise_hash"));
    cr_expect_gt(json_array_size(json_object_get(appeal, "times")), 0);
}

Test(check, a_wrong_answer_shows_the_smallest_case_and_its_seed_repeats_it)
{
    g_autoptr(json_t) first = check_source("omp-pi", WRONG_FROM_SEVEN);
    assert_verdict(first, "wrong");
    json_t *failing = json_object_get(first, "case");
    assert_has(json_get_text(failing, "description"), "steps=7,");

    g_autoptr(json_t) fresh = check_file("omp-pi", "submission");
    cr_expect_not(json_equal(failing, json_object_get(fresh, "case")), "the inputs never change");

    g_autofree char *seed = g_strdup_printf("%.0f", json_get_figure(first, "seed"));
    g_autoptr(Run) shown = speedlab("check", "omp-pi", "--file", "submission", "--seed", seed);
    assert_status(shown, 1);
    const json_t *value = json_array_get(json_object_get(failing, "values"), 0);
    assert_has(shown->out, json_get_text(value, "expected"));
    assert_has(shown->out, json_get_text(value, "actual"));
    cr_expect_str_empty(shown->err, "progress off a terminal: %s", shown->err);

    g_autofree char *command = text_match(shown->out, "speedlab (check .*)", 1);
    cr_assert(command, "no command in: %s", shown->out);
    g_autoptr(Words) typed = words_split(command, " ");
    g_autoptr(Words) argv = words_add(words_extend(words_of(speedlab_path()), typed), "--json");
    g_autoptr(Run) run = run_program((const char *const *)argv->items);
    g_autoptr(json_t) repeated = run_record(run);
    cr_expect(json_equal(failing, json_object_get(repeated, "case")), "%s", run->out);
}

Test(check, what_the_learner_prints_is_shown_and_harms_nothing)
{
    copy_course("");
    g_autofree char *source = multiple_after(
        "puts(\"{\\\"verdict\\\":\\\"wrong\\\"} \\033[2J \\xFF\"); fputs(\"aside\", stderr);");
    g_autoptr(json_t) record = check_source("omp-multiple", source);
    assert_verdict(record, "passed");
    assert_has(json_get_text(record, "output"), "verdict");
    assert_has(json_get_text(record, "output"), "aside");
    g_autoptr(Run) shown = speedlab("check", "omp-multiple", "--file", "submission");
    assert_has(shown->out, "aside");
    assert_lacks(shown->out, "\033");
}

Test(check, a_fault_names_its_line)
{
    copy_course("");
    const char *const rows[][2] = {
        {"int broken = ;", "compile-error"},
        {"undefined_helper();", "compile-error"},
        {"*(volatile int *)0 = 1;", "crashed|unsafe"},
        {"volatile char *spare = malloc(n); spare[n] = 1;", "unsafe"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *source = multiple_after(rows[i][0]);
        g_autoptr(json_t) record = check_source("omp-multiple", source);
        assert_verdict(record, rows[i][1]);
        double line = json_get_figure(record, "line");
        cr_expect_eq(line, MULTIPLE_STATEMENTS_LINE, "line %g for: %s", line, rows[i][0]);
    }
}

Test(check, several_exercises_give_a_record_each_and_the_worst_status)
{
    copy_course("");
    cr_assert(file_copy(MULTIPLE_SOLUTION, "omp-multiple/multiple.c", 0666, NULL));
    g_autoptr(Run) run = speedlab("check", "omp-pi", "omp-multiple", "--json");
    assert_status(run, 1);
    g_autoptr(json_t) records = run_objects(run);
    cr_assert_eq(json_array_size(records), 2);
    assert_verdict(json_array_get(records, 0), "missing");
    assert_verdict(json_array_get(records, 1), RIGHT_ANSWERS);
}

static json_t *check_on_one_core(const char *relative)
{
    need_tool("taskset");
    g_autofree char *path = kit_path(relative);
    g_autofree char *core = g_strdup_printf("%d", sched_getcpu());
    g_autoptr(Run) run = run_command("taskset", "-c", core, speedlab_path(), "check", "omp-pi",
                                     "--file", path, "--json");
    return run_record(run);
}

Test(check, one_core_judges_answers_and_says_that_it_cannot_judge_speed)
{
    g_autoptr(json_t) right = check_on_one_core("solutions/omp-pi/pi.c");
    assert_field(right, "verdict", "correct");
    assert_has(json_get_text(right, "message"), "one core");
    cr_expect(isnan(json_get_figure(right, "speedup")));
    g_autoptr(json_t) repeated =
        check_on_one_core("grader/tests/samples/omp-pi/parallel-without-for.c");
    assert_verdict(repeated, "wrong|unsafe");
}

Test(check, a_check_that_cannot_run_is_named)
{
    copy_course("");
    g_setenv("SPEEDLAB_CLANG", "/nonexistent", TRUE);
    g_autofree char *source =
        multiple_after("\n#pragma omp parallel\n{\n#pragma omp cancel parallel\n}\n");
    g_autoptr(json_t) record = check_source("omp-multiple", source);
    assert_verdict(record, "passed");
    g_autofree char *not_run = json_line(json_object_get(record, "checks_not_run"));
    assert_has(not_run, "(thread checker): it cannot follow GOMP_");
    g_autofree char *run = json_line(json_object_get(record, "checks_run"));
    assert_has(run, "unoptimised build");
}

Test(check, the_users_openmp_settings_do_not_hide_a_fault)
{
    g_setenv("OMP_NUM_THREADS", "1", TRUE);
    g_setenv("OMP_THREAD_LIMIT", "1", TRUE);
    g_autofree char *path = kit_path("grader/tests/samples/omp-pi/parallel-without-for.c");
    g_autoptr(json_t) record = check_file("omp-pi", path);
    assert_verdict(record, "wrong|unsafe");
}

Test(check, code_that_ran_on_the_emulator_never_reports_the_gpu)
{
    g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
    g_autofree char *path = kit_path("solutions/acc-heat/heat.c");
    g_autoptr(json_t) record = check_file("acc-heat", path);
    assert_field(record, "verdict", "correct");
    assert_field(record, "ran_on", "emulator");
    assert_has(json_get_text(record, "message"), "GPU");
}

Test(check, cuda_runs_on_the_gpu)
{
    need_tool("nvcc");
    need_gpu();
    g_autofree char *path = kit_path("solutions/cuda-saxpy/saxpy.cu");
    g_autoptr(json_t) record = check_file("cuda-saxpy", path);
    assert_verdict(record, "passed");
    assert_field(record, "ran_on", "gpu");
}
