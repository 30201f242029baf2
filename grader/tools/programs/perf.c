/* Samples with Linux's perf. Its CPU clock needs no hardware counters, and so works in a virtual
 * machine too. */
#include "base/files.h"
#include "base/tools.h"
#include "machine/binutils.h"
#include "tools/programs/samples.h"

#include <math.h>
#include <string.h>

/* For all workers together, as each sample holds a part of the stack. */
#define SAMPLES_A_SECOND 499
#define LEAST_SAMPLES_A_SECOND 97
#define STATUS_OF_TIMEOUT 124
#define SECONDS_TO_FINISH 20
#define SECONDS_TO_READ 600
#define PAGE_MASK 0xfff

/* The best first. Without the first option, a new perf takes a second to end. */
static const char *const option_sets[] = {"--no-bpf-event --call-graph dwarf,4096",
                                          "--call-graph dwarf,4096", ""};

Words *perf_find(const Scratch *scratch, const char **lack)
{
    g_autofree char *perf = tool_find("SPEEDLAB_PERF", "perf");
    g_autofree char *data = g_build_filename(scratch->path, "trial.data", NULL);
    for (gsize i = 0; perf && i < G_N_ELEMENTS(option_sets); i++) {
        g_autoptr(Words) options = words_split(option_sets[i], " ");
        /* It must not fill a cache in the home folder. */
        g_autoptr(Words) record =
            words_extend(words_of(perf, "record", "--quiet", "--no-buildid", "--no-buildid-cache",
                                  "--event", "cpu-clock:u"),
                         options);
        g_autoptr(Words) argv = words_add(words_copy(record), "--output", data, "true");
        g_autoptr(Finished) finished = process_run(&(Command){.argv = argv}, NULL);
        if (finished && finished_well(finished))
            return g_steal_pointer(&record);
    }
    *lack = perf ? "perf does not work here, as when kernel.perf_event_paranoid is above 2"
                 : "perf is not installed";
    return NULL;
}

/* The whole of standard output, which may be long. */
static char *output_of(const Words *argv, const Scratch *scratch, GError **error)
{
    g_autofree char *path = g_build_filename(scratch->path, "tool-output", NULL);
    g_autoptr(Words) environment = words_of("DEBUGINFOD_URLS=");
    g_autoptr(Process) process = process_start_with(
        &(Command){.argv = argv, .environment = environment}, &(Streams){.output = path}, error);
    if (!process)
        return NULL;
    Ending ending =
        process_wait(process, -1, -1, &(Limits){SECONDS_TO_READ, G_MAXSSIZE, G_MAXSSIZE});
    if (ending == ENDED_CANCELLED)
        fail_cancelled(error);
    else if (ending != ENDED_EXIT || process_status(process))
        fail(error, ERROR_MACHINE,
             "cannot read the samples with %s. Check that %s has room. %.200s", argv->items[0],
             g_get_tmp_dir(), process_log(process));
    else
        return file_read(path, NULL, error);
    return NULL;
}

/* "  11a9 relax+0x40 (/path/program)". Until the symbols are known, `address` holds the offset
 * above the low bits of the address. */
static void read_frame(Sampling *sampling, char *text)
{
    char *rest = NULL;
    guint64 address = g_ascii_strtoull(text, &rest, 16);
    char *object = strstr(rest, " (");
    if (rest == text || !object || !g_str_has_suffix(object, ")"))
        return;
    object[strlen(object) - 1] = '\0';
    *object = '\0';
    char *offset = g_strrstr(rest, "+0x");
    if (offset)
        *offset = '\0';
    Frame frame = {g_intern_string(object + 2), offset ? g_intern_string(g_strchug(rest)) : NULL,
                   offset ? g_ascii_strtoull(offset + 1, NULL, 16) << 12 | (address & PAGE_MASK)
                          : 0};
    sampling_add_frame(sampling, frame);
}

/* A sample starts with "PROCESS/THREAD". Its frames follow on that line, or on lines of their own
 * that start with a tab. */
void perf_read_script(Sampling *sampling, const char *script)
{
    for (const char *start = script, *end; *start; start = end + (*end != '\0')) {
        end = strchrnul(start, '\n');
        g_autofree char *line = g_strndup(start, (gsize)(end - start));
        char *rest = line;
        if (*line != '\t') {
            int process = (int)g_ascii_strtoll(line, &rest, 10);
            if (*rest != '/')
                continue;
            sampling_add_sample(sampling, process, (int)g_ascii_strtoll(rest + 1, &rest, 10), 1);
        }
        sampling->has_callers |= *line == '\t';
        if (sampling->samples->len)
            read_frame(sampling, rest);
    }
}

/* The addresses of each function's name. Static functions may share one. */
static GHashTable *read_symbols(const char *object, const Scratch *scratch)
{
    GHashTable *symbols =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(Words) argv = binutils_newest(words_of("nm", "--defined-only", object));
    g_autofree char *table = object_is_of_system(object) ? NULL : output_of(argv, scratch, NULL);
    g_autoptr(Words) lines = words_split(table ?: "", "\n");
    for (char **line = lines->items; *line; line++) {
        char *rest = NULL;
        guint64 address = g_ascii_strtoull(*line, &rest, 16);
        if (strlen(rest) <= strlen(" T ") || !strchr("TtWw", rest[1]))
            continue;
        const char *name = rest + strlen(" T ");
        if (!g_hash_table_contains(symbols, name))
            g_hash_table_insert(symbols, g_strdup(name), g_array_new(FALSE, FALSE, sizeof address));
        g_array_append_val((GArray *)g_hash_table_lookup(symbols, name), address);
    }
    return symbols;
}

/* Versions of perf print addresses from different bases, but all keep the place within a page. */
static void find_addresses(Sampling *sampling, const Scratch *scratch)
{
    g_autoptr(GHashTable) objects =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; i < sampling->frames->len; i++) {
        Frame *frame = &g_array_index(sampling->frames, Frame, i);
        if (!frame->symbol)
            continue;
        if (!g_hash_table_contains(objects, frame->object))
            g_hash_table_insert(objects, (gpointer)frame->object,
                                read_symbols(frame->object, scratch));
        const GArray *starts =
            g_hash_table_lookup(g_hash_table_lookup(objects, frame->object), frame->symbol);
        guint64 offset = frame->address >> 12, in_page = frame->address & PAGE_MASK;
        frame->address = 0;
        for (guint k = 0; starts && k < starts->len; k++)
            if (!k || ((g_array_index(starts, guint64, k) + offset) & PAGE_MASK) == in_page)
                frame->address = g_array_index(starts, guint64, k) + offset;
    }
}

Sampling *perf_sample(const Words *perf, const Subject *subject, const Trial *trial, Team team,
                      const Scratch *scratch, GError **error)
{
    int rate =
        MAX(SAMPLES_A_SECOND / (subject->program ? team_size(team) : 2), LEAST_SAMPLES_A_SECOND);
    g_autofree char *data = g_build_filename(scratch->path, "perf.data", NULL);
    g_autoptr(Words) prefix = words_addf(words_copy(perf), "--freq=%d", rate);
    /* A run that is too long ends inside perf, which can then complete its file. */
    words_addf(words_add(prefix, "--output", data, "--", "timeout", "--foreground"), "%.3f",
               subject->seconds);
    g_autoptr(Sampling) sampling = sampling_new("perf", 1.0 / rate);
    RunPlan plan = {.prefix = prefix, .seconds = subject->seconds + SECONDS_TO_FINISH};
    ProgramRun *run = sampling->run = subject_run(subject, trial, team, plan, error);
    if (!run)
        return NULL;
    run->most_seconds = subject->seconds;
    sampling->is_partial = run->ending == ENDED_EXIT && run->status == STATUS_OF_TIMEOUT &&
                           run->seconds >= subject->seconds;
    if (!sampling->is_partial && !run_ended_well(run))
        return g_steal_pointer(&sampling);
    g_autoptr(Words) argv =
        words_of(perf->items[0], "script", "--input", data, "--no-demangle", "--no-inline",
                 "--max-stack=16", "--fields", "pid,tid,ip,sym,symoff,dso");
    g_autofree char *script = output_of(argv, scratch, error);
    if (!script)
        return NULL;
    perf_read_script(sampling, script);
    find_addresses(sampling, scratch);
    return g_steal_pointer(&sampling);
}
