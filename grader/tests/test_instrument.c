/* Seeded properties of the code that reads C around offload directives. */
#include "tests/support.h"

#include "models/directives/instrument.h"
#include "models/directives/statements.h"
#include "models/openacc/dialect.h"
#include "models/target/dialect.h"

#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

static void add_statement(GString *text, GRand *random, int depth)
{
    static const char *const simple[] = {"x += a[x];", ";", "x = x ? '}' : sizeof \"{;\";",
                                         "x = (struct { int y; }){1}.y;",
                                         "x = ({ int y = 1; y; });"};
    /* Each @ is another statement. */
    static const char *const compound[] = {
        "{ int y = 0, z[2] = {1, 2}; @ y++; @ }",
        "if (x) { @ } else @",
        "while (x < 0) @",
        "do @ while (x);",
        "switch (x) { case 1: @ default: @ }",
        "for (;x;) @",
        "\n#pragma acc loop\nfor (int i = 0; i < 4; i++) @",
        ("\n#pragma acc loop collapse(2)\n"
         "for (int i = 0; i < 4; i++) { for (int j = 0; j < 4; j++) @ }")};
    for (const char *part = depth ? PICK(random, compound) : PICK(random, simple); *part; part++)
        if (*part == '@')
            add_statement(text, random, g_rand_int_range(random, 0, depth));
        else
            g_string_append_c(text, *part);
}

Test(instrument, a_statement_ends_where_it_was_ended)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 500; round++) {
        g_autoptr(GString) text = g_string_new("");
        add_statement(text, random, 5);
        g_string_append(text, " next; }");
        g_autoptr(GArray) tokens = statements_tokens(text->str);
        cr_assert(token_is(token_at(tokens, statements_after(tokens, 0)), "next"), "%s", text->str);
    }
}

Test(instrument, the_result_compiles_and_keeps_its_lines, SANDBOXED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) text = g_string_new("# 1 \"loops.c\"\n");
    for (int function = 0; function < 60; function++) {
        g_string_append_printf(text, "void f%d(int x, int *a) {\n#pragma acc parallel\n", function);
        add_statement(text, random, 4);
        int line = 0;
        for (const char *at = text->str; *at; at++)
            line += *at == '\n';
        g_string_append_printf(text, " _Static_assert(__builtin_LINE() == %d, \"\"); }\n", line);
    }
    g_autofree char *instrumented =
        instrument_c(&(Instrumenting){.dialect = &openacc_dialect}, text->str);
    assert_has(instrumented, "emu_iterate(");
    put_file("loops.i", instrumented);
    g_autoptr(Run) run = run_command("gcc", "-fopenacc", "-fsyntax-only", "loops.i");
    assert_status(run, 0);
}

/* Whatever the text, its own tokens stay, in order. */
Test(instrument, only_adds_to_any_text)
{
    static const char *const pieces[] = {"\n#pragma acc parallel loop ",
                                         "\n#pragma omp target simd ",
                                         "\n#pragma omp teams\n",
                                         "\n# 7 \"a.c\"\n",
                                         "collapse(",
                                         "num_gangs",
                                         "copy(",
                                         "reduction(+:x)",
                                         "\n",
                                         "for",
                                         "if",
                                         "else",
                                         "do",
                                         "case",
                                         ":",
                                         "(",
                                         ")",
                                         "{",
                                         "}",
                                         "[",
                                         ";",
                                         " x ",
                                         "+=",
                                         " int ",
                                         ",",
                                         " f() {"};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) text = g_string_new("f(int x) {");
        for (int count = g_rand_int_range(random, 0, 40); count > 0; count--)
            g_string_append(text, PICK(random, pieces));
        g_autofree char *result =
            instrument_c(&(Instrumenting){.dialect = round % 2 ? &openacc_dialect : &target_dialect,
                                          .is_program = round % 3},
                         text->str);
        const char *rest = result;
        for (const char *at = text->str; *at && rest; at++)
            rest = (rest = strchr(rest, *at)) ? rest + 1 : NULL;
        cr_assert(rest, "%s", text->str);
    }
}

static void add_fortran(GString *text, GRand *random, int depth)
{
    static const char *const simple[] = {"x = x + a(1)\n", "if (x > 0) y = &\n ! note\n & 2\n",
                                         "y = 1; a(2) = y ! 'end do\n", "a = 0\n"};
    /* Each @ is another statement, and each ~ the name of this loop's index. */
    static const char *const compound[] = {
        "if (x > 1) then\n@else\n@end if\n",
        "do while (x < 0)\n@enddo\n",
        "block\nreal :: z\nz = 1\n@end block\n",
        "!$acc loop reduction(+:x)\ndo ~ = 1, 4\n@@end do\n",
        "!$ACC LOOP &\n!$ACC& PRIVATE(y)\nDO ~ = 1, min(4, 5); @END DO\n",
        "!$acc loop collapse(2)\ndo ~ = 1, 4; do ~2 = 1, 4\n@end do; end do\n"};
    for (const char *part = depth ? PICK(random, compound) : PICK(random, simple); *part; part++)
        if (*part == '@')
            add_fortran(g_string_append(text, part[-1] == ' ' ? "y = 0\n" : ""), random,
                        g_rand_int_range(random, 0, depth));
        else if (*part == '~')
            g_string_append_printf(text, "i%d", depth);
        else
            g_string_append_c(text, *part);
}

Test(instrument, fortran_compiles_and_keeps_its_lines, SANDBOXED)
{
    g_autofree char *compiler = g_find_program_in_path("gfortran");
    if (!compiler)
        cr_skip("gfortran is not installed");
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(GString) text = g_string_new("# 1 \"loops.f90\"\n");
    for (int procedure = 0; procedure < 40; procedure++) {
        g_string_append_printf(text, "subroutine s%d(x, a)\nreal a(4)\n!$acc parallel\n",
                               procedure);
        add_fortran(text, random, 4);
        g_string_append(text, "!$acc end parallel\nend\n");
    }
    int line = 0;
    for (const char *at = text->str; *at; at++)
        line += *at == '\n';
    g_string_append(text, "subroutine last(unused); end\n");
    g_autofree char *instrumented =
        instrument_fortran(&(Instrumenting){.dialect = &openacc_dialect}, text->str);
    assert_has(instrumented, "emu_reduce(");
    put_file("changed.f90", instrumented);
    g_autoptr(Run) run = run_command(compiler, "-fopenacc", "-fsyntax-only", "-std=legacy",
                                     "-Wunused-dummy-argument", "changed.f90");
    assert_status(run, 0);
    g_autofree char *place = g_strdup_printf("loops.f90:%d:", line);
    assert_has(run->err, place);
}

/* Whatever the text, a last statement of its own line stays. */
Test(instrument, takes_any_fortran)
{
    static const char *const pieces[] = {"\n!$acc parallel loop ",
                                         "\n!$omp target teams\n",
                                         "\n!$omp end target teams\n",
                                         "\n!$omp simd ",
                                         "\nc$acc update device(x",
                                         "\n# 7 \"a.f\"\n",
                                         "collapse(",
                                         "num_gangs",
                                         "copy(",
                                         "reduction(+:x)",
                                         "default(none)",
                                         "\n",
                                         "\n      ",
                                         "do i=1,2",
                                         "do 10 j=1,2",
                                         "10 ",
                                         "end do",
                                         "pure function f()",
                                         "implicit none (external)",
                                         ";",
                                         "&",
                                         "'",
                                         "(",
                                         ")",
                                         "x = ",
                                         "99"};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 500; round++) {
        g_autoptr(GString) text = g_string_new("");
        for (int count = g_rand_int_range(random, 0, 40); count > 0; count--)
            g_string_append(text, PICK(random, pieces));
        g_string_append(text, "\n      stop\n      Last\n");
        Instrumenting how = {round % 2 ? &openacc_dialect : &target_dialect, .is_program = TRUE,
                             .is_fixed_form = round % 3 == 0};
        g_autofree char *result = instrument_fortran(&how, text->str);
        assert_has(result, "\n      Last\n");
    }
}
