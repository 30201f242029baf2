/* Reading a survey of CUDA code, and the estimates that follow from it. */
#include "tests/support.h"

#include "models/cuda/estimate.h"
#include "models/cuda/resources.h"

#include <math.h>

#define TWO_LAUNCHES_OF_500_BLOCKS                                                                 \
    "401000 launch 400800 2 1000 4 256 64 8 40 4096 1024\n"                                        \
    "400810 global load 32 128 128 0 1024 32 128 0 0 0\n"                                          \
    "400820 code step 64 0 0 0 1024 0 0 1024 0 0\n"                                                \
    "401000 host 2 0 a launch\n"

TestSuite(survey, SANDBOXED);

Test(survey, scales_the_sample_up_to_all_blocks)
{
    g_autoptr(Survey) survey = survey_parse(TWO_LAUNCHES_OF_500_BLOCKS "end\n");
    Demand demand = demand_of(&g_array_index(survey->kernels, Kernel, 0));
    cr_expect_eq(demand.kernel.blocks, 500);
    cr_expect_eq(demand.kernel.barriers, 2);
    cr_expect_eq(demand.loads, 32 * 250);
    cr_expect_eq(demand.absent_lanes, 1024 * 250);
    cr_expect_null(survey_parse(TWO_LAUNCHES_OF_500_BLOCKS), "a file with no end is not whole");
}

Test(survey, damaged_rows_are_refused_or_give_a_finite_time)
{
    static const char junk[] = "0123456789 \n-.einaf\xff";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int accepted = 0;
    for (int round = 0; round < 3000; round++) {
        char text[] = TWO_LAUNCHES_OF_500_BLOCKS "end\n";
        for (int edits = g_rand_int_range(random, 1, 5); edits > 0; edits--)
            text[g_rand_int_range(random, 0, sizeof text - 1)] =
                junk[g_rand_int_range(random, 0, sizeof junk - 1)];
        g_autoptr(Survey) survey = survey_parse(text);
        accepted += survey != NULL;
        cr_assert(!survey || isfinite(estimate_survey(survey, 1e9)), "%s", text);
    }
    cr_expect_gt(accepted, 100);
}

Test(survey, reads_the_arithmetic_of_both_processors)
{
    static const char *const listings[] = {
        "  10:\tmulss  %xmm1,%xmm0\n  14:\tcall   90 <__sanitizer_cov_trace_pc>\n"
        "  18:\tdivss  %xmm1,%xmm0\n  1c:\tcall   80 <pow@plt>\n  20:\tmov    %eax,%edi\n",
        "  10:\tfmul\ts0, s0, s1\n  14:\tbl\t90 <__sanitizer_cov_trace_pc>\n"
        "  18:\tfdiv\ts0, s0, s1\n  1c:\tbl\t80 <pow@plt>\n  20:\tmov\tw0, w1\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(listings); i++) {
        g_autoptr(GArray) found = mix_parse_listing(listings[i], 0x10);
        cr_assert_eq(found->len, 3);
        const Instruction *instructions = (const Instruction *)found->data;
        cr_expect(instructions[0].operation == OPERATION_PLAIN &&
                  instructions[0].basic_block == 0x10);
        cr_expect(instructions[1].operation == OPERATION_DIVISION);
        cr_expect(instructions[2].operation == OPERATION_POWER &&
                  instructions[2].basic_block == 0x18);
    }
}

Test(survey, reads_registers_and_local_memory_from_ptxas)
{
    need_tool("nvcc");
    put_file("k.cu",
             "__global__ void plain(int *x) { *x = 1; }\n"
             "static __global__ void indexed(int *x)\n"
             "{ int own[100]; for (int i = 0; i < 100; i++) own[x[i]] = i; *x = own[*x]; }\n"
             "void launch(int *x) { indexed<<<1, 1>>>(x); }\n");
    g_autoptr(Run) run = run_command("nvcc", "-cubin", "--resource-usage", "k.cu");
    g_autofree char *report = g_strconcat(run->out, run->err, NULL);
    Kernel plain = {0}, indexed = {0};
    resources_read(&plain, "_Z5plainPi", report);
    resources_read(&indexed, "_ZL7indexedPi", report);
    cr_expect(plain.registers > 0 && plain.spilled_bytes == 0, "%s", report);
    cr_expect_eq(indexed.spilled_bytes, 400, "%s", report);
}

Test(survey, registers_and_shared_memory_limit_the_resident_blocks)
{
    cr_expect_eq(resident_blocks(&(Kernel){.threads = 256, .registers = 32}), 8);
    cr_expect_eq(resident_blocks(&(Kernel){.threads = 256, .registers = 128}), 2);
    cr_expect_eq(resident_blocks(&(Kernel){.threads = 64, .shared_bytes = 48 << 10}), 4);
    cr_expect_eq(resident_blocks(&(Kernel){.threads = 1}), 32);
}
