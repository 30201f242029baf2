#include "run/status.h"

#include "base/files.h"

void status_make_safe(SlStatus *status)
{
    status->fault_text[sizeof status->fault_text - 1] = '\0';
    status->failed_call[sizeof status->failed_call - 1] = '\0';
    status->pending[sizeof status->pending - 1] = '\0';
    status->not_checked[sizeof status->not_checked - 1] = '\0';
    status->finding.text[sizeof status->finding.text - 1] = '\0';
    status->finding.advice[sizeof status->finding.advice - 1] = '\0';
    if (status->finding.cause < 0 || status->finding.cause >= CAUSE_COUNT)
        status->finding.cause = CAUSE_NONE;
}

static int by_rank(gconstpointer left, gconstpointer right)
{
    int a = ((const SlStatus *)left)->rank, b = ((const SlStatus *)right)->rank;
    return (a > b) - (a < b);
}

GArray *status_read_folder(const char *folder)
{
    GArray *statuses = g_array_new(FALSE, FALSE, sizeof(SlStatus));
    g_auto(GStrv) names = folder_names(folder);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        struct stat facts;
        g_autoptr(GBytes) bytes = g_str_has_prefix(*name, SL_STATUS_PREFIX)
                                      ? file_read_untrusted(path, sizeof(SlStatus), &facts, NULL)
                                      : NULL;
        if (!bytes || g_bytes_get_size(bytes) != sizeof(SlStatus))
            continue;
        g_array_append_vals(statuses, g_bytes_get_data(bytes, NULL), 1);
        status_make_safe(&g_array_index(statuses, SlStatus, statuses->len - 1));
    }
    g_array_sort(statuses, by_rank);
    return statuses;
}
