/* Small pieces of wording that messages share. */
#pragma once

#include <glib.h>

/* Edit distance, where swapping two neighbours counts as one edit. */
int text_distance(const char *a, const char *b);

/* The name closest to a mistyped one, or NULL where none is close. */
const char *text_nearest(const char *typed, const char *const *names);

/* "Did you mean NAME?", or `otherwise` where no name is close. */
char *text_suggestion(const char *typed, const char *const *names, const char *otherwise);

/* The same, but lists all the names where none is close. */
char *text_choices(const char *typed, const char *const *names);

/* "12.3 ms", "1.5 MiB" */
char *text_duration(double seconds);
char *text_size(double bytes);

/* "1,250,000" */
char *text_count(double count);

/* "1.25 million" */
char *text_rough_count(double count);

/* The first line of `text` that contains `needle`, without its line end; or NULL. */
char *text_line_with(const char *text, const char *needle);

/* Group `group` of the first match of a regular expression in any bytes; or NULL. */
char *text_match(const char *text, const char *pattern, int group);
