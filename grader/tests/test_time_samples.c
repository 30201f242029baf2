/* Reading the samples of perf and gprof. */
#include "tools/programs/callers.h"

#include <criterion/criterion.h>
#include <string.h>

Test(time_samples, a_function_gets_the_name_that_its_author_wrote)
{
    static const char *const names[][3] = {
        {"relax._omp_fn.0", "a.c", "relax"},
        {"step_.constprop.0", "a.f90", "step"},
        {"step_", "a.c", "step_"},
        {"__physics_MOD_forces", "a.f90", "forces"},
        {"double sim::Grid<std::pair<int, int> >::sum<3>(int) const", "a.cpp", "sim::Grid::sum"},
        {"(anonymous namespace)::Body::operator<(Body const&)", "a.cpp", "Body::operator<"},
        {"Grid::operator()(int, int)", "a.cpp", "Grid::operator()"},
        {"operator", "a.c", "operator"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = function_name(names[i][0], names[i][1]);
        cr_expect_str_eq(name, names[i][2]);
    }
}

static const char script[] = "  71/72 \n"
                             "\t  3e0a1 [unknown] (/usr/lib/libm.so.6)\n"
                             "\t   11a9 relax+0x40 (/a b (c)/wave)\n"
                             "\n"
                             "  71/71  4011a9 main+0x9 (/wave)\n";

Test(time_samples, perfs_script_is_read_with_callers_and_without)
{
    g_autoptr(Sampling) sampling = sampling_new("perf", 1);
    perf_read_script(sampling, script);
    cr_assert(sampling->samples->len == 2 && sampling->frames->len == 3);
    const Sample *first = &g_array_index(sampling->samples, Sample, 0);
    cr_assert(first->process == 71 && first->thread == 72 && first->frames == 2);
    const Frame *frames = &g_array_index(sampling->frames, Frame, 0);
    cr_assert_null(frames[0].symbol);
    cr_assert_str_eq(frames[1].object, "/a b (c)/wave");
    cr_assert_str_eq(frames[2].symbol, "main");
}

Test(time_samples, damaged_input_gives_only_samples_whose_frames_exist)
{
    for (guint32 seed = 0; seed < 500; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        char text[sizeof script];
        memcpy(text, script, sizeof text);
        for (int i = 0; i < 4; i++)
            text[g_rand_int_range(random, 0, sizeof text - 1)] =
                " \t\n/()+0x"[g_rand_int_range(random, 0, 10)];
        g_autoptr(Sampling) sampling = sampling_new("perf", 1);
        perf_read_script(sampling, text);
        memcpy(text, "gmon", sizeof "gmon");
        text[20] = '\0';
        g_autoptr(GBytes) file = g_bytes_new(text, seed % sizeof text);
        gprof_read_histogram(sampling, file, "wave");
        guint frames = 0;
        for (guint i = 0; i < sampling->samples->len; i++)
            frames += g_array_index(sampling->samples, Sample, i).frames;
        cr_assert_eq(frames, sampling->frames->len, "seed %u", seed);
    }
}
