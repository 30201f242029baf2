#include "models/cuda/sanitizer.h"

#include "base/files.h"
#include "base/text.h"
#include "base/tools.h"

#include <string.h>

/* Where it cannot attach, as on WSL, compute-sanitizer may still run the program, unwatched. It
 * then counts that as an error, so only a summary with none shows that it found nothing. */
#define ATTACHED "SUMMARY: 0 (errors|hazards displayed \\(0 errors)"

#define PTX_TARGET ".target sm_"

#define NULL_REACH 4096
#define MOST_OBJECT_BYTES ((gsize)64 << 20)

/* The GPU's own address ranges appear in the map too, but with no right to read. */
static gboolean is_host_memory(const char *maps, const char *hexadecimal)
{
    guint64 address = g_ascii_strtoull(hexadecimal, NULL, 16);
    g_auto(GStrv) lines = g_strsplit(maps, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *rest = NULL;
        guint64 first = g_ascii_strtoull(*line, &rest, 16);
        guint64 end = *rest == '-' ? g_ascii_strtoull(rest + 1, &rest, 16) : 0;
        if (first <= address && address < end)
            return g_str_has_prefix(rest, " r") && !strstr(rest, "/dev/");
    }
    return FALSE;
}

CheckerReport *read_memcheck(const CheckerOutput *output)
{
    const char *start = strstr(output->text, "========= Invalid __");
    if (!start)
        return NULL;
    Location place = location_in_report(start, output->sources);
    g_autofree char *access = text_match(start, "Invalid __\\w+__ (\\w+)", 1);
    g_autofree char *thread = text_match(start, "by (thread \\(.*\\) in block \\(.*\\))", 1);
    g_autofree char *address =
        text_match(start, "(?:Address|Access (?:to|at)) 0x([0-9a-f]+) is", 1);
    g_autofree char *size = text_match(start, "nearest allocation at \\w+ of size ([\\d,]+)", 1);
    g_autofree char *misaligned = text_match(start, "\\A(?:.*\n){1,4}?.* is misaligned", 0);
    g_autofree char *who = checker_subject(output, place, "Your kernel");

    Cause cause = CAUSE_OUT_OF_BOUNDS;
    g_autofree char *what = NULL;
    const char *advice = NULL;
    if (misaligned) {
        cause = CAUSE_NONE;
        advice = "A `float4` must start at a multiple of 16 bytes, and a `float2` at one of 8. Use "
                 "single values where a row or a part starts elsewhere.";
        what = g_strdup("at an address that is not a multiple of the value's size");
    } else if (address && output->maps && is_host_memory(output->maps, address)) {
        cause = CAUSE_HOST_POINTER;
        what = g_strdup("the host's memory, which a kernel cannot reach");
    } else if (g_str_has_prefix(start, "========= Invalid __shared__")) {
        what = g_strdup("outside the block's shared memory");
        advice = "Compare the index with the size of the shared array. The third value of a launch "
                 "is in bytes: `threads * sizeof(float)`.";
    } else if (address && g_ascii_strtoull(address, NULL, 16) < NULL_REACH) {
        cause = CAUSE_NONE;
        what = g_strdup("through a null pointer");
        advice = "Find where that pointer should get its value. A function that passes its own "
                 "parameter to `cudaMalloc` changes only its copy.";
    } else {
        what = size ? g_strdup_printf("outside an array (the nearest has %s bytes)", size)
                    : g_strdup("outside every array");
    }
    const char *verb = g_strcmp0(access, "atomic") == 0 ? "updates" : checker_verb(access);
    CheckerReport *report = checker_report_new(
        cause, start, place,
        g_strdup_printf("%s %s %s, in %s.", who, verb, what, thread ? thread : "a thread"));
    report->advice = g_strdup(advice);
    return report;
}

CheckerReport *read_racecheck(const CheckerOutput *output)
{
    const char *start = strstr(output->text, "Race reported between ");
    const char *other = start ? strstr(start, " and ") : NULL;
    if (!other)
        return NULL;
    Location place = location_in_report(start, output->sources);
    g_autofree char *access = text_match(start, "between (\\w+)", 1);
    g_autofree char *other_access = text_match(other, "and (\\w+)", 1);
    g_autofree char *here = location_text(place, output->sources, "a kernel");
    g_autofree char *there =
        location_text(location_in_report(other, output->sources), output->sources, "a kernel");
    /* A barrier can part a write from a read. Two writes to one place need an atomic instead. */
    g_autofree char *also_write =
        text_match(start, "\\A.*between Write.*\n(?:.* and .*\n)*?.* and Write", 0);
    return checker_report_new(
        also_write ? CAUSE_DATA_RACE : CAUSE_MISSING_BARRIER, start, place,
        g_strdup_printf("One thread %s shared memory in %s while another %s it in "
                        "%s, with no barrier between.",
                        checker_verb(access), here, checker_verb(other_access), there));
}

gboolean may_use_shared_memory(const char *object)
{
    struct stat status;
    g_autoptr(GBytes) bytes = file_read_untrusted(object, MOST_OBJECT_BYTES, &status, NULL);
    gsize length = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &length) : NULL;
    if (!data || length > MOST_OBJECT_BYTES ||
        !memmem(data, length, PTX_TARGET, strlen(PTX_TARGET)))
        return TRUE;
    /* Every kernel has a section .nv.shared, even an empty one. */
    g_autoptr(GRegex) state_space = g_regex_new("(?<!\\.nv)\\.shared", G_REGEX_RAW, 0, NULL);
    return g_regex_match_full(state_space, data, (gssize)length, 0, 0, NULL, NULL);
}

static Recipe *add_sanitizer(Toolchain *toolchain, const char *program, const char *tool,
                             const char *name, Purpose purpose, ReportReader *read_report)
{
    Recipe *recipe = toolchain_add_check(toolchain, name, purpose, NULL);
    recipe->has_checker = TRUE;
    recipe->read_report = read_report;
    recipe->attached = ATTACHED;
    words_add(recipe->wrapper, program, "--tool", tool, "--report-api-errors", "no",
              "--print-limit", "4", "--show-backtrace", "device");
    /* It runs one kernel at a time anyway, and a context with fewer queues starts sooner. */
    words_add(recipe->environment, ONE_QUEUE);
    return recipe;
}

void cuda_add_sanitizers(Toolchain *toolchain, const char *nvcc)
{
    g_autofree char *folder = g_path_get_dirname(nvcc);
    g_autofree char *beside = g_build_filename(folder, "compute-sanitizer", NULL);
    g_autofree char *program =
        is_file(beside) ? g_strdup(beside) : tool_find(NULL, "compute-sanitizer");
    if (!program) {
        words_add(toolchain->checks_not_run, "memory and races: compute-sanitizer is not on PATH");
        return;
    }
    add_sanitizer(toolchain, program, "memcheck", "memory (memcheck)", PURPOSE_MEMORY,
                  read_memcheck);
    add_sanitizer(toolchain, program, "racecheck", "shared-memory races (racecheck)", PURPOSE_RACE,
                  read_racecheck)
        ->applies_to = may_use_shared_memory;
}
