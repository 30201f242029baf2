#include "tests/support.h"

#include <math.h>
#include <signal.h>

TestSuite(compare, SANDBOXED);

/* Sums `n` terms after the line `directive`, and then runs `ending`. */
static void put_sum(const char *path, const char *type, const char *directive, const char *ending)
{
    g_autofree char *text = g_strdup_printf("#include <stdio.h>\n"
                                            "#include <stdlib.h>\n"
                                            "#include <time.h>\n"
                                            "int main(int argc, char **argv)\n"
                                            "{\n"
                                            "    int n = argc > 1 ? atoi(argv[1]) : 1000;\n"
                                            "    %s sum = 0;\n"
                                            "%s\n"
                                            "    for (int i = 0; i < n; i++)\n"
                                            "        sum += (%s)1 / (i %% 100 + 3);\n"
                                            "    %s\n"
                                            "}\n",
                                            type, directive, type, ending);
    put_file(path, text);
}

#define SHARED "#pragma omp parallel for reduction(+ : sum)"
#define PRINTS "printf(\"sum %.15g\\n\", sum);"
#define WRITES "fprintf(fopen(\"sum.txt\", \"w\"), \"%.15g\\n\", sum);"

static const json_t *first_difference(const json_t *comparison, gsize output)
{
    return json_object_get(json_array_get(json_object_get(comparison, "outputs"), output), "first");
}

Test(compare, a_right_port_agrees_in_single_precision_too_unless_the_tolerance_is_given)
{
    put_sum("serial.c", "float", "", PRINTS);
    put_sum("port.c", "float", SHARED, PRINTS);
    g_autoptr(Run) run = speedlab("compare", "--json", "serial.c", "port.c", "--", "20000");
    assert_status(run, 0);
    g_autoptr(json_t) comparison = run_object(run);
    cr_assert_geq(json_array_size(json_object_get(comparison, "runs")), 4);
    cr_assert_gt(json_get_figure(comparison, "speedup"), 0);
    assert_has(run->out, "built to round differently");

    g_autoptr(Run) strict = speedlab("compare", "--tolerance", "1e-9", "--threads", "3", "serial.c",
                                     "port.c", "--", "20000");
    assert_status(strict, 1);
    assert_has(strict->out, "single precision");
}

Test(compare, a_dropped_remainder_is_found_on_the_first_team_that_has_one)
{
    put_sum("serial.c", "double", "", PRINTS);
    put_sum("port.c", "double",
            "int omp_get_max_threads(void); n -= n % omp_get_max_threads();\n" SHARED, PRINTS);
    g_autoptr(Run) run = speedlab("compare", "--json", "serial.c", "port.c");
    assert_status(run, 1);
    g_autoptr(json_t) comparison = run_object(run);
    assert_has(json_get_text(comparison, "message"), "With 3 threads");
    assert_field(first_difference(comparison, 0), "kind", "number");
    cr_assert(json_is_false(json_object_get(comparison, "rounding")));
    cr_assert(isnan(json_get_figure(comparison, "speedup")));
}

Test(compare, a_small_error_that_only_larger_teams_make_is_not_called_rounding)
{
    put_sum("serial.c", "double", "", PRINTS);
    put_sum("port.c", "double",
            "int omp_get_max_threads(void); n -= omp_get_max_threads() - 1;\n" SHARED, PRINTS);
    g_autoptr(Run) run = speedlab("compare", "serial.c", "port.c", "--", "20000");
    assert_status(run, 1);
    assert_has(run->out, "probably a mistake");
    assert_lacks(run->out, "--tolerance");
}

Test(compare, a_stale_output_file_does_not_stand_in_for_the_ports_and_is_left_alone)
{
    put_sum("serial.c", "double", "", WRITES);
    put_sum("port.c", "double", "", "");
    g_autoptr(Run) unnamed = speedlab("compare", "serial.c", "port.c");
    assert_refused(unnamed, 2, "--output sum.txt");
    cr_assert(!is_file("sum.txt"));

    put_file("sum.txt", "stale\n");
    g_autoptr(Run) run = speedlab("compare", "--output", "sum.txt", "serial.c", "port.c");
    assert_status(run, 1);
    assert_has(run->out, "does not write sum.txt");
    assert_file_holds("sum.txt", "stale\n");
}

Test(compare, timing_lines_differ_until_the_suggested_pattern_is_given)
{
    put_sum("serial.c", "double", "", PRINTS WRITES "puts(\"Elapsed: 1.50 s\");");
    put_sum("port.c", "double", "", PRINTS WRITES "puts(\"Elapsed: 0.25 s\");");
    g_autoptr(Run) run = speedlab("compare", "--json", "serial.c", "port.c");
    assert_status(run, 1);
    assert_has(run->out, "the file sum.txt");
    g_autoptr(json_t) comparison = run_object(run);
    const char *pattern =
        json_string_value(json_array_get(json_object_get(comparison, "timing_lines"), 0));
    g_autoptr(Run) again =
        speedlab("compare", "--ignore", pattern, "--output", "*.txt", "serial.c", "port.c");
    assert_status(again, 0);
    assert_has(again->out, "sum.txt (1 number)");
}

Test(compare, a_program_may_print_its_name_and_the_absolute_path_of_its_output)
{
    put_sum("sum.c", "double", "",
            "printf(\"%s writes %s\\n\", argv[0], argv[2]);"
            "fwrite(&sum, sizeof sum, 1, fopen(argv[2], \"w\"));");
    g_autofree char *path = g_canonicalize_filename("sum.bin", NULL);
    g_autoptr(Run) run = speedlab("compare", "--output", path, "sum.c", "sum.c", "--", "9", path);
    assert_status(run, 0);
    cr_assert(!is_file(path));
}

Test(compare, a_port_that_prints_the_results_and_then_fails_does_not_agree)
{
    put_sum("serial.c", "double", "", PRINTS);
    put_sum("port.c", "double", "", PRINTS "fflush(stdout); abort();");
    g_autoptr(Run) run = speedlab("compare", "--json", "serial.c", "port.c");
    assert_status(run, 1);
    g_autoptr(json_t) comparison = run_object(run);
    assert_field(comparison, "verdict", "crashed");
    assert_field(comparison, "failed", "port");
}

Test(compare, a_team_that_the_port_refuses_is_named_and_is_no_failure)
{
    put_sum("serial.c", "double", "", PRINTS);
    put_sum("port.c", "double",
            "int omp_get_max_threads(void);\n"
            "if (n % omp_get_max_threads())\n"
            "    return puts(\"n must be divisible by the number of threads\"), 1;\n" SHARED,
            PRINTS);
    g_autoptr(Run) run = speedlab("compare", "--threads", "2,3", "serial.c", "port.c");
    assert_status(run, 0);
    assert_has(run->out, "Not compared: 3 threads");
    g_autoptr(Run) alone = speedlab("compare", "--threads", "1,3", "serial.c", "port.c");
    assert_status(alone, 1);
}

Test(compare, an_emulated_port_gets_no_speedup)
{
    put_sum("serial.c", "double", "", PRINTS);
    put_sum("port.c", "double", "#pragma acc parallel loop reduction(+ : sum)", PRINTS);
    g_autoptr(Run) run = speedlab("compare", "--emulate", "--json", "serial.c", "port.c");
    assert_status(run, 0);
    g_autoptr(json_t) comparison = run_object(run);
    cr_assert(json_is_null(json_object_get(comparison, "speedup")));
    assert_has(json_get_text(comparison, "no_speedup"), "emulator");
}

Test(compare, bad_options_get_one_message)
{
    put_sum("sum.c", "double", "", PRINTS);
    static const char *const options[][2] = {
        {"--tolerance", "-1"}, {"--tolerance", "nan"}, {"--ignore", "("}, {"--threads", "1,,2"}};
    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autoptr(Run) run = speedlab("compare", options[i][0], options[i][1], "sum.c", "sum.c");
        assert_refused(run, 2, options[i][0]);
    }
}

static gboolean log_has(gpointer part)
{
    g_autofree char *text = file_read("log", NULL, NULL);
    return text && strstr(text, part);
}

Test(compare, watch_compares_again_after_a_change)
{
    put_sum("serial/sum.c", "double", "", PRINTS);
    put_sum("port/sum.c", "double", "sum = 1;", PRINTS);
    g_autoptr(Words) argv = words_of(speedlab_path(), "compare", "--watch", "serial", "port");
    put_file("log", "");
    g_autoptr(Run) run = run_start(argv, "log");
    wait_until(log_has, "port: differs", "the first comparison");
    replace_in_file("port/sum.c", "sum = 1;", "");
    wait_until(log_has, "port: agrees", "the second comparison");
    kill(run->pid, SIGINT);
    run_wait(run);
    assert_nothing_is_left();
}
