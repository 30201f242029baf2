#include "checkers/fortran.h"

#include "base/text.h"

#include <string.h>

#define ERROR_MARK "Fortran runtime error: "

typedef struct {
    const char *pattern;
    Cause cause;
    const char *summary; /* after its subject; \1 and so on are the pattern's groups */
    const char *advice;
} Kind;

#define BOUNDS_ADVICE                                                                              \
    "Compare the limits of the loop with the bounds that the array was declared or allocated "     \
    "with. An array starts at 1 unless it is given another lower bound, and so does a dummy "      \
    "argument that is declared with `(:)`."

static const Kind kinds[] = {
    {"^Index '(.*)' of dimension \\d+ of array '(.*)' above upper bound of 0$", CAUSE_OUT_OF_BOUNDS,
     "uses the index \\1 in the array `\\2`, which is empty or not allocated.",
     "Allocate the array before this line, and check the size that it is given."},
    {"^Index '(.*)' of dimension (\\d+) of array '(.*)' (above|below) (\\w+) bound of (\\S+)$",
     CAUSE_OUT_OF_BOUNDS,
     "uses the index \\1 in dimension \\2 of the array `\\3`, whose \\5 bound is \\6.",
     BOUNDS_ADVICE},
    {"^Index '(.*)' of dimension (\\d+) of array '(.*)' outside of expected range (.*)$",
     CAUSE_OUT_OF_BOUNDS,
     "uses the index \\1 in dimension \\2 of the array `\\3`, which is outside its bounds.",
     BOUNDS_ADVICE},
    {"^Array bound mismatch for dimension (\\d+) of array '(.*)' \\((.*)/(.*)\\)$",
     CAUSE_OUT_OF_BOUNDS,
     "combines arrays of different shapes: dimension \\1 of `\\2` is involved, and the extents "
     "are \\3 and \\4.",
     "Give both sides of the statement the same number of elements in each dimension. A section "
     "`a(first:last)` includes both of its ends."},
    {"^(Substring out of bounds.*|.*[Bb]ound mismatch.*|Dimension .* has extent.*)$",
     CAUSE_OUT_OF_BOUNDS, "fails a check of bounds: \\1.", BOUNDS_ADVICE},
    {"^Attempting to allocate already allocated variable '(.*)'$", CAUSE_NONE,
     "allocates `\\1`, which is allocated already.",
     "Deallocate it first, or allocate it only once. If several threads run this line, make the "
     "array private, or allocate it before the parallel region."},
    {"^Attempt to DEALLOCATE unallocated '(.*)'$", CAUSE_NONE,
     "deallocates `\\1`, which is not allocated.",
     "Deallocate each array once, and only where it was allocated. `allocated()` tells whether it "
     "is."},
    {"^(.*?)\\.?$", CAUSE_NONE, "stops with a run-time error: \\1.", NULL},
};

/* It says "At line 7 of file grid.f90", and may add the unit that was in use. */
static Location place_before(const char *text, const char *error, const Sources *sources)
{
    g_autofree char *before = g_strndup(text, (gsize)(error - text));
    const char *place = g_strrstr(before, "At line ");
    const char *pattern = "^At line (\\d+) of file (.*?)(?: \\(unit = .*)?$";
    g_autofree char *line = place ? text_match(place, pattern, 1) : NULL;
    g_autofree char *file = line ? text_match(place, pattern, 2) : NULL;
    g_autofree char *usual = file ? g_strdup_printf("%s:%s", file, line) : NULL;
    return location_in_report(usual ? usual : "", sources);
}

CheckerReport *read_fortran_error(const CheckerOutput *output)
{
    const char *start = strstr(output->text, ERROR_MARK);
    if (!start)
        return NULL;
    Location place = place_before(output->text, start, output->sources);
    const char *words = start + strlen(ERROR_MARK);
    g_autofree char *reason = g_utf8_make_valid(words, (gssize)MIN(strcspn(words, "\r\n"), 300));
    g_autofree char *who = checker_subject(output, place, "Your code");
    for (const Kind *kind = kinds;; kind++) {
        g_autoptr(GRegex) regex = g_regex_new(kind->pattern, G_REGEX_DOTALL, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, reason, 0, &match))
            continue;
        g_autofree char *what = g_match_info_expand_references(match, kind->summary, NULL);
        CheckerReport *report =
            checker_report_new(kind->cause, start, place, g_strjoin(" ", who, what, NULL));
        report->advice = g_strdup(kind->advice);
        return report;
    }
}
