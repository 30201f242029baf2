#include "cli/chart_file.h"

#include "base/files.h"
#include "cli/target.h"

gboolean chart_file_write(const Invocation *invocation, const Exercise *exercise, const char *path,
                          ChartFile file, const char *text, json_t *result, GError **error)
{
    json_object_set_new(result, file.field, json_null());
    if (!text || (!file.chosen && !(exercise && target_is_own(invocation, exercise, path))))
        return TRUE;
    g_autofree char *folder = g_path_get_dirname(path ?: ".");
    g_autofree char *beside = g_build_filename(folder, file.name, NULL);
    const char *place = file.chosen ? file.chosen : beside;
    const char *suffix = strrchr(file.name, '.');
    /* Replacing a device such as /dev/stdout, or the source itself, is never what was meant. */
    if (g_file_test(place, G_FILE_TEST_EXISTS) && !g_str_has_suffix(place, suffix))
        return fail(error, ERROR_USAGE, "cannot write over %s. Give %s a name that ends in %s.",
                    place, file.option, suffix);
    if (!file_write(place, text, -1, error))
        return FALSE;
    json_object_set_new(result, file.field, json_text(target_shown(place)));
    return TRUE;
}
