/* The costs of threads. tests/cures has a slow and a cured program for each cause. */
#include "tests/support.h"

#include "judge/costs/instruction.h"
#include "judge/costs/thread_costs.h"

TestSuite(thread_costs, SANDBOXED);

Test(thread_costs, reads_what_an_instruction_does)
{
    static const struct {
        const char *text, *address;
        int bytes, numbers;
        gboolean writes, is_atomic;
    } cases[] = {
        {"\tvmovss\t%xmm0, (%rdi,%rax,4)", "(%rdi,%rax,4)", 4, 0, TRUE, FALSE},
        {"\tvfmadd213ps\t64(%rsi), %ymm1, %ymm0", "64(%rsi)", 32, 8, FALSE, FALSE},
        {"\tvaddpd\t%zmm1, %zmm2, %zmm0", NULL, 0, 8, FALSE, FALSE},
        {"\tvmovups\t%zmm0, (%rax){%k1}", "(%rax)", 64, 0, TRUE, FALSE},
        {"\taddsd\ttotal(%rip), %xmm0", "total(%rip)", 8, 1, FALSE, FALSE},
        {"\tmovzbl\t(%rcx), %eax", "(%rcx)", 1, 0, FALSE, FALSE},
        {"\tcmpl\t$1, 8(%rbx)", "8(%rbx)", 4, 0, FALSE, FALSE},
        {"\tincq\t8(%rsp,%rax,8)", NULL, 8, 0, TRUE, FALSE},
        {"\tleaq\t8(%rax), %rdx", NULL, 0, 0, FALSE, FALSE},
        {"\tvgatherdps\t(%rsi,%ymm2,4), %ymm0{%k1}", NULL, 32, 0, FALSE, FALSE},
        {"\txchgl\t(%rdi), %eax", "(%rdi)", 4, 0, FALSE, TRUE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Instruction) read = instruction_read(cases[i].text);
        cr_expect(g_strcmp0(read.address, cases[i].address) == 0 && read.bytes == cases[i].bytes &&
                      read.numbers == cases[i].numbers && read.writes == cases[i].writes &&
                      read.is_atomic == cases[i].is_atomic,
                  "%s", cases[i].text);
    }
}

Test(thread_costs, refuses_a_report_that_is_cut_off_or_names_no_real_site)
{
    g_autoptr(Sources) sources = sources_new();
    g_autoptr(Probes) probes = probes_new(sources);
    g_autofree char *assembly = assembly_add_probes("f:\n\tlock incq\t(%rdi)\n\tret\n", probes);
    ThreadCounts counts;
    cr_assert_not(thread_counts_read(&counts, "site 1 5\n", probes));
    cr_assert(
        thread_counts_read(&counts, "site 1 5\nsite 99 7\nsite -1 7\nphases 9 1\ncall 80", probes));
    cr_assert_eq(counts.calls[SL_PROBE_ATOMIC].count, 5);
}

static Metered meter_pi(const char *body, gboolean has_solution)
{
    g_autoptr(Machine) machine = machine_detect();
    g_autoptr(Task) task = kit_task("omp-pi");
    if (!has_solution)
        g_clear_pointer(&task->solution, g_free);
    g_autoptr(Trial) trial = trial_new(&(Context){machine, 1, NULL}, task);
    cr_assert(trial_equip(trial, NULL));
    if (!meter_works_with(trial->toolchain))
        cr_skip_test("the meter needs GCC on x86-64");
    g_autofree char *source =
        g_strconcat("#define TERM(i) 4 / (1 + (a + (i + 0.5) * h) * (a + (i + 0.5) * h))\n"
                    "double integrate(double a, double b, long steps)\n"
                    "{ double h = (b - a) / steps, sum = 0;\n",
                    body, "\nreturn sum * h; }\n", NULL);
    static GSList *kept; /* the counts refer to the sources after the trial has ended */
    trial->sources = sources_add_text(sources_new(), task->file, source);
    kept = g_slist_prepend(kept, trial->sources);
    Metered metered;
    cr_assert(meter_trial(trial, 8, &metered));
    trial->sources = NULL;
    return metered;
}

static Costs *costs_of(const Metered *metered)
{
    Costs *costs = costs_new();
    add_thread_costs(metered, 1.2, costs);
    costs_rank(costs);
    return costs;
}

/* On few cores, one thread may take most of such a queue. */
Test(thread_costs, work_that_is_taken_on_demand_is_balanced_on_any_machine)
{
    Metered metered =
        meter_pi("long next = 0;\n"
                 "#pragma omp parallel reduction(+ : sum)\n"
                 "for (long first; (first = __sync_fetch_and_add(&next, 50000)) < steps;)\n"
                 "for (long i = first; i < first + 50000 && i < steps; i++) sum += TERM(i);",
                 TRUE);
    g_autoptr(Costs) costs = costs_of(&metered);
    cr_assert_gt(metered.submission.phases[SL_SHAPE_WIDE].work, 0.99 * metered.submission.work);
    cr_assert_eq(costs->len, 0);
}

/* It also asks for a thread for each processor, which must not count as idle cores. */
Test(thread_costs, a_store_that_the_optimiser_removes_is_no_false_sharing)
{
    Metered metered = meter_pi("double parts[8] = {0};\n"
                               "int omp_get_num_procs(void);\n"
                               "#pragma omp parallel for num_threads(omp_get_num_procs())\n"
                               "for (int t = 0; t < 8; t++)\n"
                               "for (long i = t; i < steps; i += 8) parts[t] += TERM(i);\n"
                               "for (int t = 0; t < 8; t++) sum += parts[t];",
                               TRUE);
    g_autoptr(Costs) costs = costs_of(&metered);
    cr_assert_eq(costs->len, 0);
}

Test(thread_costs, a_call_with_endless_overhead_is_cut_short_and_needs_no_solution)
{
    Metered metered = meter_pi("for (long first = 0; first < steps; first += 100)\n"
                               "#pragma omp parallel for reduction(+ : sum)\n"
                               "for (long i = first; i < first + 100; i++) sum += TERM(i);",
                               FALSE);
    g_autoptr(Costs) costs = costs_of(&metered);
    cr_assert(metered.submission.is_cut_short);
    cr_assert_geq(costs->len, 1);
    const Cost *cost = costs->pdata[0];
    cr_assert_eq(cost->cause, CAUSE_OVERHEAD);
    cr_assert_eq(cost->location.line, 5);
    assert_has(cost->evidence, "1,500 parallel regions");
    assert_lacks(cost->evidence, "solution");
}

static void assert_first_cost(const char *body, Cause cause, int line, const char *cure)
{
    Metered metered = meter_pi(body, FALSE);
    g_autoptr(Costs) costs = costs_of(&metered);
    cr_assert_geq(costs->len, 1);
    const Cost *cost = costs->pdata[0];
    cr_assert_eq(cost->cause, cause);
    cr_assert_eq(cost->location.line, line);
    assert_has(cost->cure, cure);
}

Test(thread_costs, a_taskloop_that_is_too_long_for_the_queue_is_named)
{
    assert_first_cost("#pragma omp parallel\n#pragma omp single\n"
                      "#pragma omp taskloop num_tasks(600) reduction(+ : sum)\n"
                      "for (long i = 0; i < steps; i++) sum += TERM(i);",
                      CAUSE_NOT_PARALLEL, 6, "fewer, larger tasks");
}

Test(thread_costs, one_huge_chunk_is_an_imbalance)
{
    assert_first_cost("#pragma omp parallel for schedule(dynamic, steps - 9) reduction(+ : sum)\n"
                      "for (long i = 0; i < steps; i++) sum += TERM(i);",
                      CAUSE_LOAD_IMBALANCE, 4, "smaller chunks");
}
