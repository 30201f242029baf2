#include "judge/calls/recording.h"

#include "base/files.h"

#include <math.h>

/* The submission can write the file too. */
#define LONGEST_CALL_SECONDS 1e6

static gboolean is_time(double seconds)
{
    return seconds >= 0 && seconds < LONGEST_CALL_SECONDS;
}

static GArray *sound_events(const SlTimeline *timeline)
{
    GArray *events = g_array_new(FALSE, FALSE, sizeof(SlEvent));
    double latest = 0;
    for (guint i = 0; i < MIN(timeline->event_count, SL_MOST_EVENTS); i++) {
        SlEvent event = timeline->events[i];
        if (event.kind <= SL_NO_EVENT || event.kind >= SL_EVENT_KINDS || event.lane < 0 ||
            !is_time(event.start) || !is_time(event.cpu_seconds))
            continue;
        event.name[sizeof event.name - 1] = '\0';
        event.end = is_time(event.end) ? MAX(event.end, event.start) : NAN;
        latest = fmax(latest, fmax(event.start, event.end));
        g_array_append_val(events, event);
    }
    for (guint i = 0; i < events->len; i++)
        if (isnan(g_array_index(events, SlEvent, i).end))
            g_array_index(events, SlEvent, i).end = latest;
    return events;
}

Recording *recording_read(const char *folder, int number)
{
    g_autofree char *path = g_strdup_printf("%s/" SL_TIMELINE_FILE, folder, number);
    struct stat facts;
    g_autoptr(GBytes) bytes = file_read_untrusted(path, sizeof(SlTimeline), &facts, NULL);
    Recording *recording = g_new0(Recording, 1);
    if (!bytes || g_bytes_get_size(bytes) != sizeof(SlTimeline)) {
        recording->events = g_array_new(FALSE, FALSE, sizeof(SlEvent));
        return recording;
    }
    const SlTimeline *timeline = g_bytes_get_data(bytes, NULL);
    *recording = (Recording){
        .origin = isfinite(timeline->origin) ? timeline->origin : 0,
        .is_complete = timeline->is_complete != 0,
        .is_cut = timeline->is_cut != 0,
        .cut_at = is_time(timeline->cut_at) ? timeline->cut_at : 0,
        .is_modelled = timeline->is_modelled != 0,
        .working_seconds = is_time(timeline->working_seconds) ? timeline->working_seconds : 0,
        .messages = (double)timeline->messages,
        .collectives = (double)timeline->collectives,
        .message_bytes = (double)timeline->message_bytes,
        .events = sound_events(timeline),
    };
    return recording;
}

void recording_free(Recording *recording)
{
    g_array_unref(recording->events);
    g_free(recording);
}
