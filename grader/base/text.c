#include "base/text.h"

#include <string.h>

#define LONGEST_NAME 64

int text_distance(const char *a, const char *b)
{
    int rows = (int)strnlen(a, LONGEST_NAME);
    int cols = (int)strnlen(b, LONGEST_NAME);
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= cols; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            cost[i][j] = MIN(cost[i - 1][j - 1] + differ, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][cols];
}

const char *text_nearest(const char *typed, const char *const *names)
{
    const char *nearest = NULL;
    int least = (int)strnlen(typed, LONGEST_NAME) / 3 + 2;
    for (; *names; names++) {
        int edits = text_distance(typed, *names);
        if (strlen(typed) > 1 && strstr(*names, typed))
            edits = MIN(edits, 1);
        if (edits < least) {
            least = edits;
            nearest = *names;
        }
    }
    return nearest;
}

char *text_suggestion(const char *typed, const char *const *names, const char *otherwise)
{
    const char *nearest = text_nearest(typed, names);
    return nearest ? g_strdup_printf("Did you mean %s?", nearest) : g_strdup(otherwise);
}

char *text_choices(const char *typed, const char *const *names)
{
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    g_autofree char *otherwise = g_strdup_printf("Use one of: %s.", all);
    return text_suggestion(typed, names, otherwise);
}

char *text_duration(double seconds)
{
    if (seconds >= 0.9995)
        return g_strdup_printf("%.3g s", seconds);
    if (seconds >= 0.9995e-3)
        return g_strdup_printf("%.3g ms", seconds * 1e3);
    return g_strdup_printf("%.3g us", seconds * 1e6);
}

char *text_count(double count)
{
    GString *text = g_string_new("");
    g_string_printf(text, "%.0f", count);
    for (gssize at = (gssize)text->len - 3; at > (count < 0); at -= 3)
        g_string_insert_c(text, at, ',');
    return g_string_free(text, FALSE);
}

char *text_size(double bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    gsize unit = 0;
    for (; bytes >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= 1024;
    return g_strdup_printf("%.3g %s", bytes, units[unit]);
}

char *text_line_with(const char *text, const char *needle)
{
    const char *start = strstr(text, needle);
    if (!start)
        return NULL;
    while (start > text && start[-1] != '\n')
        start--;
    return g_strndup(start, strcspn(start, "\r\n"));
}

char *text_match(const char *text, const char *pattern, int group)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, group) : NULL;
}

char *text_rough_count(double count)
{
    if (count >= 999.5e6)
        return g_strdup_printf("%.3g billion", count / 1e9);
    return count >= 1e6 ? g_strdup_printf("%.3g million", count / 1e6) : text_count(count);
}
