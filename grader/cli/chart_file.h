/* Where `scale` and `profile` put their charts. */
#pragma once

#include "cli/cli.h"

/* A file that a tool may write. */
typedef struct {
    const char *chosen; /* the path that `option` gave, or NULL */
    const char *option;
    const char *name;  /* beside the learner's file */
    const char *field; /* of the result, for the path as it is shown */
} ChartFile;

/* Writes `text` where it was chosen to go, or else beside `path` if that is the workspace's own
 * file. The field is null where nothing is written, as when `text` is NULL. `exercise` and
 * `path` are NULL for a program. */
gboolean chart_file_write(const Invocation *invocation, const Exercise *exercise, const char *path,
                          ChartFile file, const char *text, json_t *result, GError **error);
