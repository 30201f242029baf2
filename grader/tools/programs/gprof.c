/*
 * Samples as gprof does, where perf is not allowed. A program that is linked with -pg writes a
 * histogram of its own addresses when it exits. That is read here, because the gprof command
 * charges an inlined function or an OpenMP region to whatever symbol comes before it.
 */
#include "base/files.h"
#include "tools/programs/samples.h"

#include <string.h>
#include <sys/gmon_out.h>
#include <sys/resource.h>

#define USUAL_PERIOD 0.01

gboolean gprof_read_histogram(Sampling *sampling, GBytes *file, const char *executable)
{
    gsize size = 0, start = sizeof(struct gmon_hdr) + 1 + sizeof(struct gmon_hist_hdr);
    const char *bytes = g_bytes_get_data(file, &size);
    if (size < start || memcmp(bytes, GMON_MAGIC, strlen(GMON_MAGIC)) != 0 ||
        bytes[sizeof(struct gmon_hdr)] != GMON_TAG_TIME_HIST)
        return FALSE;
    struct gmon_hist_hdr header;
    memcpy(&header, bytes + start - sizeof header, sizeof header);
    guintptr low = 0, high = 0;
    guint32 bins = 0, rate = 0;
    memcpy(&low, header.low_pc, sizeof low);
    memcpy(&high, header.high_pc, sizeof high);
    memcpy(&bins, header.hist_size, sizeof bins);
    memcpy(&rate, header.prof_rate, sizeof rate);
    if (!rate || high <= low || bins > (size - start) / sizeof(guint16))
        return FALSE;
    sampling->period = 1.0 / rate;
    /* glibc rounds the scale to a 16-bit fraction, and counts in pairs of bytes. */
    guint64 scale = (guint64)((float)(bins * sizeof(guint16)) / (float)(high - low) * 65536);
    for (guint64 bin = 0; scale && bin < bins; bin++) {
        guint16 count = 0;
        memcpy(&count, bytes + start + bin * sizeof count, sizeof count);
        if (!count)
            continue;
        sampling_add_sample(sampling, 0, 0, count);
        sampling_add_frame(sampling,
                           (Frame){g_intern_string(executable),
                                   .address = low + 2 * ((bin * 65536 + scale - 1) / scale)});
    }
    return TRUE;
}

static double user_seconds_of_children(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)usage.ru_utime.tv_sec + 1e-6 * (double)usage.ru_utime.tv_usec;
}

static void add_libraries(Sampling *sampling, double user_seconds)
{
    double missing = user_seconds / sampling->period;
    for (guint i = 0; i < sampling->samples->len; i++)
        missing -= g_array_index(sampling->samples, Sample, i).count;
    if (missing < 1)
        return;
    sampling_add_sample(sampling, 0, 0, (guint)missing);
    sampling_add_frame(sampling, (Frame){.object = "libraries"});
}

Sampling *gprof_sample(const Subject *subject, const Trial *trial, Team team, GError **error)
{
    g_autofree char *folder = scratch_folder(trial->scratch, error);
    if (!folder)
        return NULL;
    g_autoptr(Words) environment = words_addf(words_new(), "GMON_OUT_PREFIX=%s/gmon", folder);
    g_autoptr(Sampling) sampling = sampling_new("gprof", USUAL_PERIOD);
    double before = user_seconds_of_children();
    sampling->run = subject_run(subject, trial, team, (RunPlan){.environment = environment}, error);
    if (!sampling->run)
        return NULL;
    double user_seconds = user_seconds_of_children() - before;
    g_auto(GStrv) names = folder_names(folder);
    gboolean has_histogram = FALSE;
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        gsize length = 0;
        char *bytes = file_read(path, &length, NULL);
        g_autoptr(GBytes) file = g_bytes_new_take(bytes, length);
        has_histogram |= gprof_read_histogram(sampling, file, sampling->run->executable);
    }
    if (has_histogram)
        add_libraries(sampling, user_seconds);
    return g_steal_pointer(&sampling);
}
