/* The reports here are cut down to the lines that the reader looks at. */
#include "tests/support.h"

#include "checkers/sanitizers.h"
#include "models/cuda/sanitizer.h"

#define ASAN "==1==ERROR: AddressSanitizer: "
#define STACK "    #0 0x1 in memset interceptors.inc:799\n    #1 0x2 in f /x/work.c:12\n\n"
#define RACE(first, second)                                                                        \
    "WARNING: ThreadSanitizer: data race (pid=1)\n"                                                \
    "  Write of size 8 at 0x7f by thread T1:\n    #0 f " first "\n\n"                              \
    "  Previous read of size 8 at 0x7f by main thread:\n    #0 f " second "\n\n"
#define HEAP_BLOCK_FROM(module)                                                                    \
    "  Location is heap block of size 64 at 0x70 allocated by thread T1:\n"                        \
    "    #0 <null> <null> (runner+0x1)\n    #1 <null> <null> (" module "+0x2)\n"                   \
    "    #2 <null> <null> (libomp.so.5+0x3)\n\n"
#define MEMCHECK(access, fault)                                                                    \
    "========= Invalid " access " of size 4 bytes\n"                                               \
    "=========     at k(float *)+0x70 in work.c:12\n"                                              \
    "=========     by thread (1,0,0) in block (0,0,0)\n=========     " fault "\n"
#define RACECHECK(other)                                                                           \
    "========= Error: Race reported between Write access at k()+0x1 in work.c:12\n"                \
    "=========     and " other " access at k()+0x2 in work.c:15 [4 hazards]\n"

static const char maps[] = "1000-2000 rw-p 0 00:00 0 [heap]\n"
                           "3000-4000 ---p 0 00:00 0\n"
                           "5000-6000 rw-s 0 00:05 1 /dev/nvidiactl\n";

static const struct {
    const char *text, *cause, *words;
} faults[] = {
    {ASAN "heap-buffer-overflow on\nWRITE of size 4\n" STACK
          "0x1 is located 0 bytes to the right of 40-byte region\n    #0 0x3 in f work.c:3\n",
     "out-of-bounds", "writes past the end"},
    {ASAN "heap-buffer-overflow on\nREAD of size 4\n" STACK "4 bytes before 40-byte region\n",
     "out-of-bounds", "reads before the start"},
    {ASAN "stack-buffer-overflow on\nREAD of size 4\n" STACK
          "    [32, 64) 'mine' (line 4) <== Memory access at offset 64 overflows this variable\n",
     "out-of-bounds", "mine"},
    {ASAN "heap-use-after-free on\nREAD of size 4\n" STACK, NULL, "freed"},
    {ASAN "attempting double-free on\n" STACK, NULL, "double-free"},
    {ASAN "stack-overflow on\n" STACK, NULL, "stack"},
    {ASAN "SEGV on\ncaused by a WRITE memory access.\naddress points to the zero page.\n" STACK,
     NULL, "null pointer"},
    {"work.c:12:9: runtime error: index 256 out of bounds for type 'int [256]'\n", "out-of-bounds",
     "index 256"},
    {"work.c:12:9: runtime error: signed integer overflow: 2 * 2147483647\n", NULL, "overflow"},
    {RACE("work.c:12:3", "work.c:15:3"), "data-race", "15"},
    {RACE("work.c:12:3", "work.c:15:3") HEAP_BLOCK_FROM("runner"), "data-race", "15"},
    {RACE("libc.so.6+0x1", "work.c:12:3"), "data-race", "library"},
    {MEMCHECK("__global__ write", "Address 0x3800 is out of bounds"), "out-of-bounds", "writes"},
    {MEMCHECK("__global__ read", "Access at 0x5800 is out of bounds"), "out-of-bounds", "reads"},
    {MEMCHECK("__global__ read", "Address 0x2000 is out of bounds"), "out-of-bounds", "(1,0,0)"},
    {MEMCHECK("__global__ read", "Access to 0x1000 is out of bounds"), "host-pointer", "host"},
    {MEMCHECK("__shared__ read", "Address 0x400 is out of bounds"), "out-of-bounds", "shared"},
    {MEMCHECK("__global__ read", "Address 0x3801 is misaligned"), NULL, "multiple"},
    {MEMCHECK("__global__ read", "Access to 0x4 is out of bounds"), NULL, "null pointer"},
    {RACECHECK("Read"), "missing-barrier", "15"},
    {RACECHECK("Write"), "data-race", "15"},
};

static CheckerReport *read_report(const char *text)
{
    ReportReader *const readers[] = {read_memory_sanitizers, read_thread_sanitizer, read_memcheck,
                                     read_racecheck};
    g_autoptr(Sources) sources = sources_add_text(sources_new(), "work.c", "");
    CheckerReport *report = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(readers) && !report; i++)
        report = readers[i](&(CheckerOutput){.text = text, .sources = sources, .maps = maps});
    return report;
}

Test(checker_report, gives_the_cause_and_the_learners_line)
{
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *text = g_strconcat("printed \xFF first\n", faults[i].text, NULL);
        g_autoptr(CheckerReport) report = read_report(text);
        cr_assert(report, "nothing found in: %s", text);
        cr_expect_eq(g_strcmp0(cause_name(report->cause), faults[i].cause), 0, "%s for: %s",
                     cause_name(report->cause) ?: "no cause", text);
        cr_expect_eq(report->location.line, 12, "line %d for: %s", report->location.line, text);
        assert_has(report->summary, faults[i].words);
        assert_lacks(report->full, "printed");
    }
}

Test(checker_report, a_checkers_own_trouble_is_no_fault_of_the_learner)
{
    const char *const harmless[] = {
        "",
        "========= COMPUTE-SANITIZER\n========= ERROR SUMMARY: 0 errors\n",
        "========= RACECHECK SUMMARY: 0 hazards displayed (0 errors, 0 warnings)\n",
        "==1==ERROR: AddressSanitizer failed to allocate 0xdfff0001000 bytes\n",
        ASAN "out of memory: allocator is trying to allocate 0x10 bytes\n" STACK,
        "FATAL: ThreadSanitizer: unexpected memory mapping\n",
        "runner.c:12:9: runtime error: signed integer overflow\n",
        RACE("libc.so.6+0x1", "libomp.so.5+0x2"),
        RACE("work.c:12:3", "work.c:13:3") HEAP_BLOCK_FROM("libomp.so.5"),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(harmless); i++) {
        g_autoptr(CheckerReport) report = read_report(harmless[i]);
        cr_expect_null(report, "a fault in: %s", harmless[i]);
    }
}

/* The limit on output can cut a report anywhere. */
Test(checker_report, a_report_cut_short_is_read_safely)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        for (gsize length = 0; length < strlen(faults[i].text); length++) {
            g_autofree char *cut = g_strndup(faults[i].text, length);
            g_autoptr(CheckerReport) report = read_report(cut);
            if (report)
                assert_lacks(report->summary, "(null)");
        }
    }
}

static gboolean object_may_use_shared_memory(const char *text, gsize length)
{
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    cr_assert(g_file_set_contents(path, text, (gssize)length, NULL));
    gboolean may = may_use_shared_memory(path);
    unlink(path);
    return may;
}

Test(checker_report, racecheck_is_left_out_only_where_the_ptx_has_no_shared_memory)
{
    static const char plain[] = ".nv.shared.k\0\xff.target sm_90\0ld.global.f32 %f1";
    static const char tiled[] = ".nv.shared.k\0\xff.target sm_90\0.extern .shared .b8 tile[];";
    static const char compressed[] = ".nv.shared.k\0\xff\x01";
    cr_expect_not(object_may_use_shared_memory(plain, sizeof plain));
    cr_expect(object_may_use_shared_memory(tiled, sizeof tiled));
    cr_expect(object_may_use_shared_memory(compressed, sizeof compressed));
    cr_expect(may_use_shared_memory("/no/such/object.o"));
}
