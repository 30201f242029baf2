/* The emulated device for OpenACC and OpenMP offload. */
#include "tests/support.h"

#include "judge/trial/source.h"
#include "models/directives/hooks.h"

#include <criterion/parameterized.h>

/* `u` and `v` both hold the input, and swapping them after each step leaves the answer in `out`. */
#define HEAT                                                                                       \
    "#include <stdlib.h>\n#include <string.h>\n#include <%s.h>\n"                                  \
    "#define CELLS for (int r = 1; r < rows - 1; r++) for (int c = 1; c < cols - 1; c++)\n"        \
    "#define AT(u, dr, dc) u[(r + dr) * cols + c + dc]\n"                                          \
    "#define MEAN(u) (0.25f * (AT(u, -1, 0) + AT(u, 1, 0) + AT(u, 0, -1) + AT(u, 0, 1)))\n"        \
    "#define STEP CELLS AT(v, 0, 0) = MEAN(u); { float *t = u; u = v; v = t; }\n"                  \
    "#define STEPS for (int s = 0; s < steps; s++)\n"                                              \
    "void heat(int rows, int cols, int steps, const float *in, float *out) {\n"                    \
    "int n = rows * cols; float *spare = malloc(n * 4);\n"                                         \
    "float *u = steps %% 2 ? spare : out, *v = steps %% 2 ? out : spare;\n"                        \
    "memcpy(u, in, n * 4); memcpy(v, in, n * 4);\n%s\nfree(spare); }\n"

#define PI                                                                                         \
    "#include <%s.h>\n"                                                                            \
    "#define F(i) (4 / (1 + (a + (i + 0.5) * h) * (a + (i + 0.5) * h)))\n"                         \
    "double integrate(double a, double b, long steps) {\n"                                         \
    "double h = (b - a) / steps, sum = 0;\n%s\nreturn sum * h; }\n"

#define ACC "\n#pragma acc "
#define OMP "\n#pragma omp "
#define BOTH "(u[0:n], v[0:n])"
#define TEAMS OMP "target teams distribute parallel for "

static const struct {
    const char *exercise;
    const char *cause; /* NULL for a right program */
    const char *says;
    const char *body;
} programs[] = {
    {"acc-heat", NULL, NULL,
     "float *x = acc_copyin(u, n * 4), *y = acc_malloc(n * 4), *own = y, *host = u; register float "
     "sum;"
     "acc_memcpy_to_device(y, v, n * 4); u = x; v = y; STEPS {" ACC
     "parallel loop tile(8, 8) deviceptr(u, v) async(1 + s % 2) wait(2 - s % 2)\n"
     "CELLS { sum = MEAN(u); AT(v, 0, 0) = sum; } x = u; u = v; v = x; }"
     "acc_wait_all(); acc_memcpy_from_device(out, u, n * 4); acc_delete(host, n * 4); "
     "acc_free(own);"},
    {"acc-heat", NULL, NULL,
     "struct { float *a, *b; } g = {u, v};" ACC "enter data copyin(g)" ACC
     "enter data copyin(g.a[0:n], g.b[0:n])\nSTEPS {" ACC
     "kernels loop independent collapse(2) present(g)\n"
     "CELLS { u = s % 2 ? g.b : g.a; v = s % 2 ? g.a : g.b; AT(v, 0, 0) = MEAN(u); } }" ACC
     "exit data copyout(g.a[0:n], g.b[0:n])" ACC "exit data delete(g)"},
    {"acc-heat", "data-race", "new compute region",
     ACC "parallel copy" BOTH "\nSTEPS {" ACC "loop collapse(2)\nSTEP }"},
    {"acc-heat", "missing-wait", "acc wait",
     ACC "data copy" BOTH "\nSTEPS {" ACC "parallel loop async present" BOTH "\nSTEP }"},
    {"acc-heat", "missing-wait", "returns while",
     ACC "enter data copyin" BOTH "\nSTEPS {" ACC "parallel loop async present" BOTH "\nSTEP }" ACC
         "exit data copyout(u[0:n]) delete(v[0:n]) async"},
    {"acc-heat", "leak", "exit data",
     ACC "enter data copyin" BOTH "\nSTEPS {" ACC "parallel loop present" BOTH "\nSTEP }" ACC
         "update self(out[0:n])"},
    {"acc-heat", "not-mapped", "present clause",
     ACC "enter data copyin" BOTH "\nSTEPS {" ACC "parallel loop\nSTEP }" ACC
         "exit data copyout" BOTH},
    {"acc-pi", NULL, NULL,
     ACC "parallel copy(sum) num_gangs(64)\n{ double mine = 0;" ACC
         "loop gang\nfor (long i = 0; i < steps; i++) mine += F(i);" ACC "atomic\nsum += mine; }"},
    {"acc-pi", "data-race", "`sum` is a total",
     ACC "parallel loop copy(sum)\nfor (long i = 0; i < steps; i++) sum += F(i);"},
    {"target-heat", NULL, NULL,
     OMP "target enter data map(to : u[0:n], v[0:n]) nowait depend(out : u[0], v[0])\nSTEPS {" TEAMS
         "collapse(2) schedule(dynamic) nowait depend(in : u[0]) depend(inout : v[0])\nSTEP }" OMP
         "target exit data map(from : u[0:n]) map(delete : v[0:n]) depend(inout : u[0], v[0])"},
    {"target-heat", NULL, NULL,
     OMP "target parallel num_threads(6) firstprivate(u, v) map(spare[0:n], out[0:n])\n"
         "{ u = steps % 2 ? spare : out; v = steps % 2 ? out : spare; STEPS {" OMP "for\nSTEP } }"},
    {"target-heat", "data-race", "barrier",
     OMP "target map" BOTH OMP "parallel firstprivate(u, v)\nSTEPS {" OMP
         "for collapse(2) nowait\nSTEP }"},
    {"target-heat", "missing-wait", "depend",
     OMP "target data map" BOTH "\n{ STEPS {" TEAMS "nowait\nSTEP }" OMP "taskwait\n}"},
    {"target-heat", "not-mapped", "no data clause", "STEPS {" TEAMS "\nSTEP }"},
    {"target-pi", "data-race", "Declare `y` inside",
     "double y;" TEAMS
     "reduction(+ : sum)\nfor (long i = 0; i < steps; i++) { y = F(i); sum += y; }"},
    {"target-pi", "data-race", "reduction",
     OMP "target map(sum)\n{ double lanes = 0;" OMP
         "simd\nfor (long i = 0; i < steps; i++) lanes += F(i); sum = lanes; }"},
    {"acc-pi", NULL, NULL,
     "static double four;" ACC "declare create(four)\nfour = 4;" ACC "update device(four)" ACC
     "parallel loop reduction(+ : sum)\nfor (long i = 0; i < steps; i++) sum += four / 4 * F(i);"},
    {"target-pi", NULL, NULL,
     "static double four;" OMP "declare target(four)\nfour = 4;" OMP "target update to(four)" TEAMS
     "reduction(+ : sum)\nfor (long i = 0; i < steps; i++) sum += four / 4 * F(i);"},
    {"acc-pi", "data-race", "lanes share it",
     ACC "parallel loop gang reduction(+ : sum)\nfor (int k = 0; k < 1; k++) { double y[1];" ACC
         "loop vector reduction(+ : sum)\nfor (long i = 0; i < steps; i++) { y[0] = F(i); sum += "
         "y[0]; } }"},
    {"target-pi", "data-race", "only the threads of one team",
     TEAMS "map(sum)\nfor (long i = 0; i < steps; i++)" OMP "critical\nsum += F(i);"},
    {"target-pi", "data-race", "on the teams directive too",
     OMP "target teams map(sum)" OMP "distribute parallel for reduction(+ : sum)\n"
         "for (long i = 0; i < steps; i++) sum += F(i);"},
    {"target-pi", "data-race", "from the loop's index",
     "long k = 0;" TEAMS "firstprivate(k) reduction(+ : sum)\n"
     "for (long i = 0; i < steps; i++) { sum += F(k); k++; }"},
    {"target-pi", "not-mapped", "update to",
     "static double four;" OMP "declare target(four)\nfour = 4;" TEAMS "reduction(+ : sum)\n"
     "for (long i = 0; i < steps; i++) sum += four / 4 * F(i);"},
    {"target-pi", "leak", "Free each",
     "omp_target_alloc(8, 0);" TEAMS
     "reduction(+ : sum)\nfor (long i = 0; i < steps; i++) sum += F(i);"},
};

static void write_program(const char *exercise, const char *body)
{
    const char *header = g_str_has_prefix(exercise, "acc") ? "openacc" : "omp";
    g_autofree char *text = g_str_has_suffix(exercise, "heat") ? g_strdup_printf(HEAT, header, body)
                                                               : g_strdup_printf(PI, header, body);
    put_file("program.c", text);
}

TestSuite(offload_device, SANDBOXED);

ParameterizedTestParameters(offload_device, tells_right_programs_from_faulty_ones)
{
    static gsize rows[G_N_ELEMENTS(programs)];
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        rows[i] = i;
    return cr_make_param_array(gsize, rows, G_N_ELEMENTS(rows));
}

ParameterizedTest(const gsize *row, offload_device, tells_right_programs_from_faulty_ones)
{
    const char *cause = programs[*row].cause;
    write_program(programs[*row].exercise, programs[*row].body);
    g_autoptr(Run) run =
        speedlab("check", programs[*row].exercise, "--file", "program.c", "--emulate", "--json");
    g_autoptr(json_t) record = run_record(run);
    assert_verdict(record, cause ? "unsafe|wrong" : "correct");
    assert_field(record, "ran_on", "emulator");
    if (!cause)
        return;
    assert_field(record, "cause", cause);
    g_autofree char *words =
        g_strjoin(" ", json_get_text(record, "message"), json_get_text(record, "advice"), NULL);
    assert_has(words, programs[*row].says);
}

Test(offload_device, explains_why_a_gpu_stopped)
{
    write_program("acc-heat", "STEPS {" ACC "parallel loop present" BOTH "\nSTEP }");
    g_autoptr(Task) task = kit_task("acc-heat");
    g_autoptr(Machine) machine = machine_detect();
    g_autoptr(Trial) trial = trial_new(&(Context){machine, 1, NULL}, task);
    cr_assert(source_read(trial, "program.c", NULL));
    record_decide(trial->record, VERDICT_CRASHED, CAUSE_NONE, "The program exited.");
    cr_assert(directives_ask_emulator(trial));
    cr_expect_eq(trial->record->verdict, VERDICT_CRASHED);
    cr_expect_eq(trial->record->cause, CAUSE_NOT_MAPPED);
    cr_expect_eq(trial->record->location.line, 14);
}
