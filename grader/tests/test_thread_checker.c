/* The thread checker, on the small programs in fixtures/threads. */
#include "tests/support.h"

#include "base/kit.h"
#include "checkers/evidence.h"
#include "compile/builder.h"
#include "models/models.h"

TestSuite(thread_checker, SANDBOXED);

#define LABEL "^(?:! )?(?:RIGHT|WRONG)\\((\\w+)(?:, \"(.+?)\", \"(.*?)\")?\\)"

typedef struct {
    const Scratch *scratch;
    const Sources *sources;
    const char *program;
} Cases;

/* NULL where it ends with no report. */
static CheckerReport *run_case(const Cases *cases, const char *name)
{
    g_autofree char *evidence = scratch_folder(cases->scratch, NULL);
    g_autoptr(Words) environment = words_of("OMP_NUM_THREADS=3", "GOMP_SPINCOUNT=100");
    words_addf(environment, SL_EVIDENCE_VARIABLE "=%s", evidence);
    g_autoptr(Words) argv = words_of(cases->program, name);
    g_autoptr(Finished) finished = process_run(
        &(Command){.argv = argv, .folder = cases->scratch->path, .environment = environment}, NULL);
    g_autoptr(GArray) statuses = status_read_folder(evidence);
    CheckerReport *report =
        evidence_finding(&g_array_index(statuses, SlStatus, 0), cases->program, cases->sources);
    cr_expect(report || finished_well(finished), "%s failed: %s", name, finished->log);
    return report;
}

static void expect_label_of(const Cases *cases, const GMatchInfo *label, char **lines)
{
    g_autofree char *name = g_match_info_fetch(label, 1);
    g_autofree char *cause = g_match_info_fetch(label, 2);
    g_autofree char *pattern = g_match_info_fetch(label, 3);
    g_autoptr(CheckerReport) report = run_case(cases, name);
    if (!cause || !*cause || !report) {
        cr_expect_null(report, "%s is right, but: %s", name, report ? report->summary : "");
        cr_expect(!cause || !*cause, "nothing was found in %s", name);
        return;
    }
    g_autofree char *words = g_strconcat(report->summary, " ", report->advice, NULL);
    cr_expect_str_eq(report->cause ? cause_name(report->cause) : "none", cause, "%s: %s", name,
                     words);
    cr_expect(strstr(words, pattern), "%s: %s", name, words);
    cr_expect(report->location.line && g_str_has_suffix(lines[report->location.line - 1], " here"),
              "%s names another line: %s", name, words);
}

static Sources *read_cases(const char *file)
{
    g_autofree char *folder = kit_path("grader/tests/fixtures/threads");
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autofree char *header_path = g_build_filename(folder, "cases.h", NULL);
    g_autofree char *header = get_file(header_path);
    return sources_add_text(sources_read(file, path, NULL), "cases.h", header);
}

static void expect_labels(const char *model, const char *file)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Machine) machine = machine_detect();
    g_autoptr(Task) task = task_new("own", model_named(model, "", NULL), file);
    words_add(task->flags, task->language == &cpp_language ? "-std=c++17" : NULL);
    g_autoptr(Toolchain) toolchain = toolchain_new(task, machine, NULL);
    const Recipe *recipe = toolchain->checks->pdata[1];
    if (!recipe->harness_files->count)
        cr_skip_test("the thread checker needs GCC");
    g_autoptr(Scratch) scratch = scratch_new(NULL);
    g_autoptr(Builder) builder = builder_new(task, toolchain, machine, scratch, &error);
    cr_assert(builder, "%s", error->message);
    g_autoptr(Sources) sources = read_cases(file);
    g_autoptr(Build) build = builder_build(builder, recipe, sources, NULL, NULL);
    cr_assert_eq(build->result, BUILT, "%s", build->log);

    const char *text = sources->files[0].text;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GRegex) regex = g_regex_new(LABEL, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) label = NULL;
    cr_assert(g_regex_match(regex, text, 0, &label));
    do
        expect_label_of(&(Cases){scratch, sources, build->program}, label, lines);
    while (g_match_info_next(label, NULL));
}

Test(thread_checker, tells_the_faults_of_openmp_apart)
{
    expect_labels("openmp", "openmp.c");
}

Test(thread_checker, tells_the_faults_of_posix_threads_apart)
{
    expect_labels("pthreads", "pthreads.c");
}

Test(thread_checker, follows_the_threads_of_cpp)
{
    need_tool("g++");
    expect_labels("pthreads", "standard_library.cpp");
}

Test(thread_checker, follows_openmp_in_fortran)
{
    need_tool("gfortran");
    expect_labels("openmp", "openmp.f90");
}
