/* The judge's copy of the timeline that one process recorded. */
#pragma once

#include "harness/checkers/timeline_file.h"

#include <glib.h>

typedef struct {
    double origin;
    gboolean is_complete; /* the call returned */
    gboolean is_cut;      /* there was no room for the events after `cut_at` */
    double cut_at;
    gboolean is_modelled;
    double working_seconds;
    double messages, collectives, message_bytes;
    GArray *events; /* of SlEvent. One that had not ended lasts until the latest known time */
} Recording;

/* Reads the file with that number. Where it is missing or damaged, the recording has no events. */
Recording *recording_read(const char *folder, int number);
void recording_free(Recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)
