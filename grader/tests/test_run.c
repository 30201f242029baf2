/* `speedlab run` as its user meets it. The programs in programs/ test the verdicts. */
#include "tests/support.h"

#include <sys/stat.h>

TestSuite(run, SANDBOXED);

static json_t *record_of(Run *made, int status)
{
    g_autoptr(Run) run = made;
    assert_status(run, status);
    return run_object(run);
}

#define run_json(status, ...) record_of(speedlab("run", "--json", __VA_ARGS__), status)

static void assert_says(json_t *made, const char *verdict, const char *words)
{
    g_autoptr(json_t) record = made;
    assert_verdict(record, verdict);
    assert_has(json_get_text(record, "message"), words);
}

Test(run, each_check_gets_the_input_and_the_files_as_they_were)
{
    put_file("own/count.txt", "2\n");
    put_file("own/fill.c",
             "#include <stdio.h>\n"
             "int main(int argc, char **argv) {\n"
             "    int typed, stored;\n"
             "    char cells[4], *volatile cell = cells;\n"
             "    FILE *file = fopen(\"count.txt\", \"a+\"), *log = fopen(argv[1], \"a\");\n"
             "    if (scanf(\"%d\", &typed) != 1) return 1;\n"
             "    while (fscanf(file, \"%d\", &stored) == 1) continue;\n"
             "    fputs(\"0\\n\", file), fputs(\"ran\\n\", log), fflush(NULL);\n"
             "    printf(\"%d and %d\", typed, stored);\n"
             "    cell[typed + stored] = 0;\n"
             "}\n");
    g_autofree char *log = g_canonicalize_filename("log.txt", NULL);
    g_autoptr(Run) run =
        run_command("sh", "-c", "echo 2 | \"$0\" run own -- \"$1\"", speedlab_path(), log);
    assert_status(run, 1);
    cr_expect(g_str_has_prefix(run->out, "2 and 2\n\nown: unsafe (out-of-bounds)\n"), "%s",
              run->out);
    assert_has(run->out, "own/fill.c:10 | cell[typed + stored] = 0;");
    assert_has(run->out, "It ran in own,");
    assert_file_holds("own/count.txt", "2\n0\n");
    assert_file_holds("log.txt", "ran\n");
    g_auto(GStrv) names = folder_names("own");
    cr_expect_eq(g_strv_length(names), 2);
}

Test(run, a_program_that_waits_for_input_is_told_so)
{
    put_file("ask.c", "#include <stdio.h>\nint main(void) {\n    return getchar();\n}\n");
    cr_assert_eq(mkfifo("silent", 0600), 0);
    g_autoptr(json_t) record = record_of(
        run_command("sh", "-c", "\"$0\" run --json --seconds 1.5 ask.c <>silent", speedlab_path()),
        1);
    assert_verdict(record, "timeout");
    assert_has(json_get_text(record, "message"), "waits for standard input");
    cr_expect_eq(json_get_figure(record, "line"), 3);
}

Test(run, what_does_not_build_gets_one_clear_message)
{
    put_file("two/a.c", "int main(void) { return 0; }\n");
    put_file("two/b.c", "int main(void) { return 0; }\n");
    put_file("part.c", "int twice(int x) { return 2 * x; }\n");
    put_file("lost.c", "#include <fftw9.h>\nint main(void) { return 0; }\n");
    assert_says(run_json(1, "two"), "compile-error", "several programs: two/a.c, two/b.c.");
    assert_says(run_json(1, "part.c"), "compile-error", "no `main`");
    assert_says(run_json(1, "lost.c"), "compile-error", "header `fftw9.h` was not found");
    assert_says(run_json(1, "two/a.c", "--flags", "-lfftw9"), "compile-error",
                "library `-lfftw9` was not found");
}

Test(run, wrong_usage_is_refused)
{
    put_file("a.c", "int main(void) { return 0; }\n");
    put_file("empty/notes.txt", "");
    const struct {
        const char *word, *typed[4];
    } rows[] = {
        {"too few", {NULL}},
        {"after `--`", {"a.c", "100"}},
        {"not a source file", {"empty/notes.txt"}},
        {"no source file", {"empty"}},
        {"Did you mean openmp?", {"a.c", "--model", "mpi+opemp"}},
        {"--threads", {"a.c", "--threads", "-1"}},
        {"--seconds", {"a.c", "--seconds", "-1"}},
        {"Close each quote", {"a.c", "--flags", "'-DX"}},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Words) argv = words_append(words_of(speedlab_path(), "run"), rows[i].typed);
        g_autoptr(Run) run = run_program((const char *const *)argv->items);
        assert_refused(run, 2, rows[i].word);
    }
    g_autoptr(Run) check = speedlab("check", "a.c");
    assert_refused(check, 2, "`speedlab run a.c`");
}

Test(run, rank_0_gets_a_long_input)
{
    need_tool("mpicc.mpich");
    g_setenv("SPEEDLAB_MPICC", "mpicc.mpich", TRUE);
    put_file("count.c", "#include <mpi.h>\n#include <stdio.h>\n"
                        "int main(void) {\n"
                        "    int rank, count = 0;\n"
                        "    MPI_Init(NULL, NULL);\n"
                        "    MPI_Comm_rank(MPI_COMM_WORLD, &rank);\n"
                        "    while (rank == 0 && getchar() != EOF) count++;\n"
                        "    return MPI_Finalize() || (rank == 0 && count != 588895);\n"
                        "}\n");
    g_autoptr(json_t) record = record_of(
        run_command("sh", "-c", "seq 100000 | \"$0\" run --json count.c", speedlab_path()), 0);
    cr_expect_eq(json_array_size(json_object_get(record, "checks_not_run")), 0);
}
