#include "tools/programs/samples.h"

Sampling *sampling_new(const char *sampler, double period)
{
    Sampling empty = {sampler, period, .samples = g_array_new(FALSE, FALSE, sizeof(Sample)),
                      .frames = g_array_new(FALSE, FALSE, sizeof(Frame))};
    return g_memdup2(&empty, sizeof empty);
}

void sampling_free(Sampling *sampling)
{
    g_array_unref(sampling->samples);
    g_array_unref(sampling->frames);
    g_clear_pointer(&sampling->run, program_run_free);
    g_free(sampling);
}

void sampling_add_sample(Sampling *sampling, int process, int thread, guint count)
{
    Sample sample = {process, thread, sampling->frames->len, 0, count};
    g_array_append_val(sampling->samples, sample);
}

void sampling_add_frame(Sampling *sampling, Frame frame)
{
    g_array_append_val(sampling->frames, frame);
    g_array_index(sampling->samples, Sample, sampling->samples->len - 1).frames++;
}

gboolean object_is_of_system(const char *object)
{
    return *object != '/' || g_str_has_prefix(object, "/usr/lib") ||
           g_str_has_prefix(object, "/lib") || g_str_has_prefix(object, "//");
}
