#include "tests/support.h"

#include "machine/calibration.h"

TestSuite(calibration, SANDBOXED);

Test(calibration, a_speedup_under_one_and_a_half_counts_as_none)
{
    cr_expect_eq(calibration_speedup((Calibration){3, 2, 0}), 1.5);
    cr_expect_eq(calibration_speedup((Calibration){2.99, 2, 0}), 0);
    cr_expect_eq(calibration_speedup((Calibration){0, 0, 0}), 0);
    cr_expect_eq(calibration_speedup((Calibration){1, 0, 0}), 0);
    cr_expect_eq(calibration_speedup((Calibration){-4, -1, 0}), 0);
}

Test(calibration, merging_keeps_the_quiet_days_speedup)
{
    const struct {
        const char *name;
        Calibration stored, measured;
        double speedup;
    } rows[] = {
        {"the first", {0, 0, 0}, {8, 2, 0}, 4},
        {"a useless first", {0, 0, 0}, {8, 6, 0}, 0},
        {"a useless later one", {8, 2, 0}, {8, 8, 0}, 4},
        {"a slowed solution", {8, 2, 0}, {8, 4, 0}, 4},
        {"a slowed serial version", {8, 2, 0}, {16, 2, 0}, 4},
        {"both slowed", {8, 2, 0}, {16, 8, 0}, 4},
        {"a quieter day", {8, 4, 0}, {8, 2, 0}, 4},
        {"the same but for noise", {8, 2, 0}, {7.9, 1.95, 0}, 4},
        {"a first whose serial version was slowed", {16, 2, 0}, {8, 2, 0}, 4},
        /* With the other cores taken, one core boosts its clock. */
        {"a quick serial version beside a slowed solution", {8, 2, 0}, {7, 4, 0}, 4},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
        double speedup = calibration_speedup(calibration_merge(rows[i].stored, rows[i].measured));
        cr_expect_eq(speedup, rows[i].speedup, "%s: %g", rows[i].name, speedup);
    }
}

Test(calibration, no_run_of_busy_days_moves_a_quiet_days_speedup)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    Calibration stored = {8, 2, 0};
    for (int day = 0; day < 2000; day++) {
        Calibration busy = {g_rand_double_range(random, 8, 24), g_rand_double_range(random, 2, 12),
                            0};
        stored = calibration_merge(stored, busy);
        cr_assert_eq(calibration_speedup(stored), 4, "day %d", day);
    }
}

Test(calibration, comes_back_as_written)
{
    g_autoptr(json_t) machine = json_pack("{s:s}", "kind", "abc");
    g_autofree char *path = calibration_path("course", machine, "omp-pi", "v1", "json");
    cr_assert_str_eq(path, "course/calibration/abc/omp-pi-v1.json");
    Calibration read = {1, 1, 0};
    cr_assert(calibration_read(path, &read, NULL));
    cr_expect_eq(read.solution_seconds, 0);
    cr_assert(calibration_write(path, (Calibration){0.5, 0.125, 0}, machine, NULL));
    cr_assert(calibration_read(path, &read, NULL));
    cr_expect(read.serial_seconds == 0.5 && read.solution_seconds == 0.125);
}

Test(calibration, a_stored_speedup_that_is_useless_or_incomplete_is_not_used)
{
    const char *const files[] = {
        "{\"format\":1, \"speedup\":9, \"serial_seconds\":1.2, \"solution_seconds\":1}",
        "{\"format\":1, \"speedup\":9, \"solution_seconds\":1}",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        put_file("stored.json", files[i]);
        Calibration read = {9, 1, 0};
        calibration_read("stored.json", &read, NULL);
        cr_expect(read.serial_seconds == 0 && read.solution_seconds == 0, "%s", files[i]);
    }
}
