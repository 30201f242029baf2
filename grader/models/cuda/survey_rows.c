/* Reads a survey from the rows that the emulator wrote, which a submission may have changed. */
#include "models/cuda/survey.h"

#include <math.h>
#include <string.h>

#define MOST_NUMBERS 10
#define LARGEST_NUMBER 1e18
#define MOST_THREADS 1024

void survey_free(Survey *survey)
{
    for (guint i = 0; i < survey->kernels->len; i++)
        g_array_unref(g_array_index(survey->kernels, Kernel, i).sites);
    g_array_unref(survey->kernels);
    g_array_unref(survey->host_calls);
    g_free(survey);
}

static gboolean read_numbers(char **words, guint count, double *numbers)
{
    for (guint i = 0; i < count; i++) {
        char *end = NULL;
        if (!words[i])
            return FALSE;
        numbers[i] = g_ascii_strtod(words[i], &end);
        if (*end || !(numbers[i] >= 0 && numbers[i] < LARGEST_NUMBER))
            return FALSE;
    }
    return TRUE;
}

static guint64 read_address(const char *word)
{
    return g_ascii_strtoull(word, NULL, 16);
}

/* Sets `scale` to the number of blocks that each sampled one stands for. */
static gboolean read_kernel(Survey *survey, char **words, double *scale)
{
    enum { LAUNCHES, BLOCKS, RUN, THREADS, BARRIERS, WAITS, STEPS, ARRAYS, SHARED, NUMBERS };
    double n[NUMBERS];
    if (!read_numbers(words + 3, NUMBERS, n) || n[LAUNCHES] < 1 || n[BLOCKS] < 1 ||
        n[RUN] * MOST_THREADS < 1 || n[THREADS] < 1)
        return FALSE;
    *scale = n[BLOCKS] / n[RUN];
    Kernel kernel = {.site = read_address(words[0]),
                     .address = read_address(words[2]),
                     .launches = n[LAUNCHES],
                     .blocks = n[BLOCKS] / n[LAUNCHES],
                     .array_bytes = n[ARRAYS],
                     .threads = n[THREADS],
                     .shared_bytes = n[SHARED],
                     .barriers = n[BARRIERS] / n[RUN] / ceil(n[THREADS] / WARP),
                     .memory_waits = n[WAITS] / ceil(n[RUN]),
                     .longest_steps = n[STEPS] / ceil(n[RUN]),
                     .sites = g_array_new(FALSE, FALSE, sizeof(Site))};
    g_array_append_val(survey->kernels, kernel);
    return TRUE;
}

static SiteKind kind_of(const char *space, const char *access)
{
    if (g_str_equal(space, "code"))
        return STEP;
    if (g_str_equal(space, "shared"))
        return SHARED_ACCESS;
    return g_str_equal(access, "load")    ? GLOBAL_LOAD
           : g_str_equal(access, "store") ? GLOBAL_STORE
                                          : GLOBAL_ATOMIC;
}

static gboolean read_site(Survey *survey, char **words, double scale)
{
    double n[MOST_NUMBERS];
    if (!survey->kernels->len || !read_numbers(words + 3, MOST_NUMBERS, n))
        return FALSE;
    Site site = {.kind = kind_of(words[1], words[2]),
                 .is_load = g_str_equal(words[2], "load"),
                 .address = read_address(words[0])};
    double *figures[MOST_NUMBERS] = {
        &site.requests,    &site.sectors, &site.ideal_sectors, &site.conflicts, &site.lanes,
        &site.cache_lines, &site.fetched, &site.absent,        &site.early,     &site.contended};
    for (int i = 0; i < MOST_NUMBERS; i++)
        *figures[i] = scale * n[i];
    g_array_append_val(g_array_index(survey->kernels, Kernel, survey->kernels->len - 1).sites,
                       site);
    return TRUE;
}

static gboolean read_host_call(Survey *survey, char **words)
{
    HostCall call = {.site = read_address(words[0])};
    if (!read_numbers(words + 2, 1, &call.count) || !read_numbers(words + 3, 1, &call.bytes))
        return FALSE;
    g_autofree char *what = g_strjoinv(" ", words + 4);
    g_strlcpy(call.what, g_str_is_ascii(what) ? what : "", sizeof call.what);
    g_array_append_val(survey->host_calls, call);
    return TRUE;
}

Survey *survey_parse(const char *text)
{
    g_autoptr(Survey) survey = g_new0(Survey, 1);
    survey->kernels = g_array_new(FALSE, FALSE, sizeof(Kernel));
    survey->host_calls = g_array_new(FALSE, FALSE, sizeof(HostCall));
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
    double scale = 1;
    for (char **row = rows; *row; row++) {
        survey->is_cut_short = g_str_equal(*row, "cut");
        if (survey->is_cut_short || g_str_equal(*row, "end"))
            return g_steal_pointer(&survey);
        g_auto(GStrv) words = g_strsplit(*row, " ", -1);
        if (g_strv_length(words) < 4)
            return NULL;
        gboolean is_read = g_str_equal(words[1], "launch") ? read_kernel(survey, words, &scale)
                           : g_str_equal(words[1], "host") ? read_host_call(survey, words)
                                                           : read_site(survey, words, scale);
        if (!is_read)
            return NULL;
    }
    return NULL;
}
