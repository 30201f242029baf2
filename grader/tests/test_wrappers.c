/* A project's own build, with the wrappers as its compilers. */
#include "tests/support.h"

TestSuite(wrappers, SANDBOXED);

static char *wrapper(const char *name)
{
    return g_strconcat(speedlab_path(), "-", name, NULL);
}

static void make_with(const char *variable, const char *name)
{
    need_tool("make");
    g_autofree char *path = wrapper(name);
    g_autofree char *cc = wrapper("cc");
    g_autofree char *setting = g_strdup_printf("%s='%s'", variable, path);
    g_autofree char *linker = g_strdup_printf("CC='%s'", cc);
    g_autoptr(Run) run = run_command("/usr/bin/env", "MAKEFLAGS=", "make", setting, linker);
    assert_status(run, 0);
}

Test(wrappers, a_checked_program_keeps_its_streams_and_its_status)
{
    put_file("Makefile", "app: main.o libpart.a\n\t$(CC) -o $@ main.o -L. -lpart\n"
                         "libpart.a: part.o other.o\n\tar rc $@ $^\n"
                         "CFLAGS = -O2 -DLENGTH=4\n");
    put_file("main.c", "#include <stdio.h>\nint pick(int);\n"
                       "int main(int count, char **words) {\n"
                       "    printf(\"%d\", pick(count)); fputs(words[count - 1], stderr);\n"
                       "    return count == 2 ? 7 : 0;\n}\n");
    put_file("part.c", "static int all[LENGTH] = {0, 5, 6};\n"
                       "int pick(int i) { return all[i]; }\n");
    put_file("other.c", "int main(void) { return 1; }\n");
    make_with("CC", "cc");
    /* What was linked is what runs. */
    put_file("part.c", "no code");

    g_autoptr(Run) clean = run_command("./app", "a", "b c");
    assert_status(clean, 0);
    cr_expect_str_eq(clean->out, "0");
    cr_expect_str_eq(clean->err, "b c");
    g_autoptr(Run) failed = run_command("./app", "--help");
    assert_status(failed, 7);
    cr_expect_str_eq(failed->err, "--help");
    g_autoptr(Run) faulty = run_command("./app", "a", "b", "c");
    assert_status(faulty, 1);
    assert_has(faulty->err, "out-of-bounds");
    assert_has(faulty->err, "part.c:2 | int pick");

    gsize length;
    g_autofree char *bytes = file_read("app", &length, NULL);
    cr_assert(file_write_mode("app", bytes, (gssize)length / 2, 0700, NULL));
    g_autoptr(Run) damaged = run_command("./app");
    assert_refused(damaged, 2, "Build it again");
}

Test(wrappers, nvcc_builds_for_the_emulator)
{
    need_tool("g++");
    g_setenv("SPEEDLAB_NVCC", "/nonexistent", TRUE);
    put_file("Makefile",
             "app: main.o count.o\n\t$(CC) -o $@ $^ -L/nowhere/lib64 -lcudart\n"
             "count.o: count.cu\n\t$(NVCC) -arch sm_80 -Xcompiler -O3,-DTHREADS=8 -MMD -dc $<\n");
    put_file(
        "main.c",
        "#include <cuda_runtime.h>\nvoid count(int *);\n"
        "int main(void) { int *n; cudaMalloc((void **)&n, 4); cudaMemset(n, 0, 4); count(n); }\n");
    put_file("add.cuh", "__global__ void add(int *n) { *n += 1; }\n"
                        "#define ADD(n) add<<<1, THREADS>>>(n)\n");
    put_file("count.cu", "#include \"add.cuh\"\nextern \"C\" void count(int *n) { ADD(n); }\n");
    make_with("NVCC", "nvcc");
    g_autofree char *rule = get_file("count.d");
    assert_has(rule, "add.cuh");
    g_autoptr(Run) run = run_command("./app");
    assert_status(run, 1);
    assert_has(run->err, "data-race");
    assert_has(run->err, "add.cuh:1 |");
}

Test(wrappers, bad_input_gets_one_message)
{
    g_autofree char *cc = wrapper("cc");
    g_autofree char *nvcc = wrapper("nvcc");
    put_file("plain.o", "no note");
    put_file("loop", "@loop");
    put_file("kernel.cpp", "");
    g_autoptr(Run) unmarked = run_command(cc, "plain.o");
    assert_refused(unmarked, 2, "make clean");
    g_autoptr(Run) only_library = run_command(cc, "-lm");
    assert_refused(only_library, 2, "make clean");
    g_autoptr(Run) missing = run_command(cc, "absent.c");
    assert_refused(missing, 2, "absent.c");
    g_autoptr(Run) endless = run_command(cc, "@loop");
    assert_refused(endless, 2, "name itself");
    g_autoptr(Run) forced = run_command(nvcc, "-x", "cu", "-c", "kernel.cpp");
    assert_refused(forced, 2, "suffix .cu");
}
