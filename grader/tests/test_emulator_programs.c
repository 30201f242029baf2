/* Whole programs on the CUDA emulator. The cases are in fixtures/cuda, and share one build. */
#include "tests/support.h"

#include "base/kit.h"
#include "base/text.h"
#include "judge/record/record.h"
#include "models/cuda/emulator.h"
#include "program/build.h"
#include "program/findings.h"
#include "program/rerun.h"

TestSuite(emulator_programs, SANDBOXED);

/* `label` is "CAUSE WORDS" for a fault at `line`, or NULL for a right case. */
static void expect_case(const Trial *trial, const char *name, const char *label, int line)
{
    g_autoptr(Words) arguments = words_of(name);
    const SlOptions options = watching_options(trial, 60);
    g_autoptr(ProgramRun) run = program_run(
        trial,
        &(RunPlan){.folder = ".", .arguments = arguments, .seconds = 60, .options = &options},
        NULL);
    g_autoptr(Record) record = record_new(name, 0);
    findings_describe(record, run, trial->sources, trial->task->model, PLACEMENT_EMULATOR, NULL);
    g_autoptr(CheckerReport) report =
        findings_read(run->evidence, run->executable, trial->sources, NULL, NULL);
    if (!label) {
        cr_expect(run_ended_well(run) && !report, "%s: %s", name, record->message);
        return;
    }
    g_autofree char *words = g_strjoin(" ", record->message, record->advice, NULL);
    g_auto(GStrv) parts = g_strsplit(label, " ", 2);
    cr_expect(report && g_strcmp0(cause_name(record->cause), parts[0]) == 0 &&
                  record->location.line == line && strstr(words, parts[1]),
              "%s, line %d: %s (%s at %d)", name, line, record->message, cause_name(record->cause),
              record->location.line);
}

/* A label belongs to the last case that begins before it. */
static int expect_cases(const Trial *trial, const SourceFile *file)
{
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    int count = 0;
    for (int i = 0; lines[i]; i++) {
        g_autofree char *name = text_match(lines[i], "^(?:HOST|KERNEL)\\((\\w+)", 1);
        if (!name)
            continue;
        g_autofree char *label = NULL;
        while (!label && lines[i + 1] &&
               !g_regex_match_simple("^(HOST|KERNEL)", lines[i + 1], 0, 0))
            label = text_match(lines[++i], "\\S // (.*)", 1);
        expect_case(trial, name, label, i + 1);
        count++;
    }
    return count;
}

Test(emulator_programs, faulty_cases_are_caught_and_right_ones_are_clean)
{
    g_setenv("SPEEDLAB_NVCC", "/nonexistent", TRUE);
    g_autofree char *folder = kit_path("grader/tests/fixtures/cuda");
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program =
        program_open((const char *[]){folder, NULL}, &(ProgramChoices){0}, NULL);
    g_autoptr(Machine) machine = machine_detect();
    machine->emulation = EMULATE_ALWAYS;
    g_autoptr(Trial) trial = program_build(&(Context){machine, 0, NULL}, program, NULL, &error);
    if (error_is(error, ERROR_UNAVAILABLE) && strstr(error->message, "g++ 11"))
        cr_skip_test("%s", error->message);
    cr_assert(trial, "%s", error->message);
    int count = 0;
    for (guint i = 0; i < program->sources->count; i++)
        count += expect_cases(trial, &program->sources->files[i]);
    cr_expect_gt(count, 40);
}

Test(emulator_programs, flags_for_nvcc_become_those_of_the_emulator)
{
    put_file("toolkit/cuda_runtime.h", "");
    g_autoptr(Words) given = words_split(
        "-O3 -arch sm_80 -gencode arch=compute_70,code=sm_70 -Xptxas -v -std=c++14 --std c++20 "
        "-rdc=true "
        "-Xcompiler -fopenmp,-O2,-DHOST -D N=3 -Itoolkit -I own -fmad=false -Werror all-warnings "
        "-lcudart -lcublas -lfftw3 -Xlinker -rpath=/x libown.a",
        " ");
    g_autoptr(Words) kept = cuda_emulator_flags(given);
    g_autofree char *text = words_join(kept, " ");
    cr_expect_str_eq(text, "-std=c++20 -fopenmp -DHOST -DN=3 -Iown -lfftw3 -Wl,-rpath=/x libown.a");
}
