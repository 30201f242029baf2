/* `scale`, `profile` and `debug` on programs and commands. */
#include "tests/support.h"

#include <math.h>

TestSuite(own_tools, SANDBOXED);

static const json_t *first_of(const json_t *object, const char *key)
{
    return json_array_get(json_object_get(object, key), 0);
}

/* Spends `clocks` of CPU time in a function that the compiler inlines. */
static void put_busy_program(void)
{
    put_file("busy/work.h", "#include <time.h>\n"
                            "static double spin(long clocks)\n"
                            "{\n"
                            "    double x = 1;\n"
                            "    for (clock_t end = clock() + clocks; clock() < end;)\n"
                            "        for (int i = 0; i < 1000000; i++) x = 1 + 1 / x;\n"
                            "    return x;\n"
                            "}\n");
    put_file("busy/main.c", "#include \"work.h\"\n"
                            "#include <stdio.h>\n"
                            "int main(void)\n"
                            "{\n"
                            "    fprintf(fopen(\"out.txt\", \"w\"), \"%g\", spin(250000));\n"
                            "}\n");
}

static void assert_spin_is_found(const char *samplers)
{
    put_busy_program();
    g_autoptr(Run) run = speedlab("profile", "--json", "busy");
    assert_status(run, 0);
    g_autoptr(json_t) profile = run_object(run);
    assert_field(profile, "sampler", samplers);
    const json_t *function = first_of(profile, "functions");
    assert_field(function, "name", "spin");
    assert_field(function, "file", "work.h");
    cr_assert_eq(json_get_figure(function, "line"), 6);
    cr_assert_gt(json_get_figure(json_object_get(profile, "amdahl"), "limit"), 2, "%s", run->out);
    cr_assert(!is_file("out.txt") && !is_file("busy/out.txt"));
}

Test(own_tools, profile_names_an_inlined_function_and_its_line)
{
    assert_spin_is_found("perf|gprof");
}

Test(own_tools, without_perf_a_program_is_sampled_by_gprof_and_a_command_is_refused)
{
    g_setenv("SPEEDLAB_PERF", "false", TRUE);
    assert_spin_is_found("gprof");
    g_autoptr(Run) run = speedlab("profile", "--", "true");
    assert_refused(run, 3, "source files");
}

Test(own_tools, profile_gives_the_cause_and_the_timeline_of_threads)
{
    put_file("rows.c", "#include <stdio.h>\n"
                       "int main(void)\n"
                       "{\n"
                       "    double sum = 0;\n"
                       "#pragma omp parallel for reduction(+ : sum)\n"
                       "    for (int i = 0; i < 4000; i++)\n"
                       "        for (int j = 0; j < i; j++) sum += 1.0 / (i + j);\n"
                       "    printf(\"%g\\n\", sum);\n"
                       "}\n");
    g_autoptr(Run) run =
        speedlab("profile", "--json", "--threads", "4", "--trace", "t.json", "rows.c");
    assert_status(run, 0);
    g_autoptr(json_t) profile = run_object(run);
    cr_assert_eq(json_array_size(json_object_get(json_object_get(profile, "timeline"), "lanes")),
                 4);
    cr_assert(is_file("t.json"));
    if (json_get_text(profile, "not_counted"))
        cr_skip_test("%s", json_get_text(profile, "not_counted"));
    assert_field(first_of(profile, "causes"), "cause", "load-imbalance");
}

Test(own_tools, copies_in_every_step_are_a_cause_and_the_emulator_times_no_function)
{
    put_file("steps.c", "static double a[4096];\n"
                        "int main(void)\n"
                        "{\n"
                        "    // data\n"
                        "    for (int step = 0; step < 12; step++) {\n"
                        "#pragma acc parallel loop copy(a)\n"
                        "        for (int i = 0; i < 4096; i++) a[i] += 1;\n"
                        "    }\n"
                        "}\n");
    g_autoptr(Run) run = speedlab("profile", "--json", "--emulate", "steps.c");
    assert_status(run, 0);
    g_autoptr(json_t) profile = run_object(run);
    assert_field(first_of(profile, "causes"), "cause", "excess-transfer");
    cr_assert(!first_of(profile, "functions") && isnan(json_get_figure(profile, "seconds")));

    replace_in_file("steps.c", "// data", "#pragma acc data copy(a)");
    g_autoptr(Run) cured = speedlab("profile", "--json", "--emulate", "steps.c");
    assert_status(cured, 0);
    assert_lacks(cured->out, "excess-transfer");
}

Test(own_tools, scale_tells_a_command_its_workers_and_stops_where_it_fails)
{
    g_autoptr(Run) run = speedlab("scale", "--json", "--threads", "3", "--", "sh", "-c",
                                  "echo $OMP_NUM_THREADS > last");
    assert_status(run, 0);
    g_autoptr(json_t) scaling = run_object(run);
    cr_assert_eq(json_array_size(json_object_get(scaling, "points")), 3);
    assert_file_holds("last", "3\n");

    g_autoptr(Run) failing = speedlab("scale", "--threads", "3", "--", "test", "{}", "-lt", "2");
    assert_status(failing, 1);
    assert_has(failing->out, "with 2 ");
}

Test(own_tools, what_cannot_be_done_gets_one_message)
{
    put_busy_program();
    g_autoptr(Run) serial = speedlab("scale", "busy");
    assert_refused(serial, 2, "neither OpenMP nor MPI");
    g_autoptr(Run) missing = speedlab("profile", "--", "./absent");
    assert_refused(missing, 2, "no such command");
    g_autoptr(Run) mistyped = speedlab("profile", "omp-pii");
    assert_refused(mistyped, 2, "omp-pi");
    g_autoptr(Run) mixed = speedlab("debug", "--case", "n=1", "busy");
    assert_refused(mixed, 2, "--case");
    g_autoptr(Run) flags = speedlab("scale", "--flags", "-O3", "omp-pi");
    assert_refused(flags, 2, "--flags");
}

Test(own_tools, debug_stops_in_main_with_the_programs_arguments)
{
    need_tool("gdb");
    put_file("echo.c", "int main(int argc, char **argv)\n{\n    return argv[argc - 1][0];\n}\n");
    g_autoptr(Run) run =
        run_command("sh", "-c", "echo 'print argv[1]' | \"$0\" \"$@\"", speedlab_path(), "debug",
                    "--unoptimised", "echo.c", "--", "a b");
    assert_status(run, 0);
    assert_has(run->out, "echo.c:3");
    assert_has(run->out, "\"a b\"");
}
