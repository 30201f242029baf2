#include "checkers/sanitizers.h"

#include "base/text.h"
#include "checkers/lines.h"
#include "languages/language.h"

#include <string.h>

/* The submission's line in the stack that starts at `stack` and ends at a blank line. */
static Location location_in_stack(const CheckerOutput *output, const char *stack)
{
    const char *end = strstr(stack, "\n\n");
    g_autofree char *text = g_strndup(stack, end ? (gsize)(end - stack) : strlen(stack));
    Location place = location_in_report(text, output->sources);
    if (place.line || !output->program)
        return place;
    g_autoptr(Words) addresses = words_new();
    g_auto(GStrv) frames = g_strsplit(text, "\n", -1);
    for (char **frame = frames; *frame; frame++) {
        g_autofree char *address = text_match(*frame, "runner\\+(0x[0-9a-f]+)\\)", 1);
        words_add(addresses, address);
    }
    return location_at_addresses(output->program, addresses, output->sources);
}

static char *describe_address_fault(const char *start, const char *kind, const char *who)
{
    g_autofree char *access = text_match(start, "^(READ|WRITE) of size|by a (READ|WRITE)", 0);
    if (strstr(kind, "use-after"))
        return g_strdup_printf("%s %s memory that has been freed, or has gone out of scope.", who,
                               checker_verb(access));
    if (strstr(kind, "buffer-")) {
        g_autofree char *size = text_match(start, "(\\d+)-byte region", 1);
        g_autofree char *local = text_match(start, "'(\\w+)[.\\d]*'[^\n]*<== Memory access", 1);
        gboolean before = strstr(start, "bytes to the left") || strstr(start, "bytes before") ||
                          strstr(start, "underflows");
        g_autofree char *array = size    ? g_strdup_printf("an array of %s bytes", size)
                                 : local ? g_strdup_printf("the array `%s`", local)
                                         : g_strdup("an array");
        return g_strdup_printf("%s %s %s %s.", who, checker_verb(access),
                               before ? "before the start of" : "past the end of", array);
    }
    if (strcmp(kind, "container-overflow") == 0)
        return g_strdup_printf("%s %s past the last element of a vector.", who,
                               checker_verb(access));
    if (strstr(kind, "-mismatch"))
        return g_strdup_printf("%s frees memory in another way than it was allocated.", who);
    if (strstr(start, "points to the zero page"))
        return g_strdup_printf("%s %s through a null pointer.", who, checker_verb(access));
    if (strcmp(kind, "stack-overflow") == 0)
        return g_strdup("The stack overflowed.");
    if (strcmp(kind, "double-free") == 0)
        return g_strdup_printf(
            "%s frees memory that has been freed already, which is a double-free.", who);
    if (strcmp(kind, "free") == 0)
        return g_strdup_printf("%s frees an address that malloc did not return.", who);
    if (strcmp(kind, "SEGV") == 0)
        return g_strdup_printf("%s uses an address that holds no memory of yours.", who);
    return g_strdup_printf("%s misuses memory: %s.", who, kind);
}

#define NULL_POINTER_ADVICE                                                                        \
    "Find where that pointer is set. It may never have been, or an allocation may have failed "    \
    "because its size was negative or far too large."

/* NULL where the cause's own advice fits. */
static const char *advice_for_address_fault(const char *start, const char *kind)
{
    /* GCC numbers the copy that it makes of an array section, as in `bins.1`. */
    g_autofree char *section = text_match(start, "'\\w+\\.\\d+'[^\n]*<== Memory access", 0);
    if (section && strstr(start, "_omp_fn"))
        return "That array is a thread's own copy of the section that a clause names. A section is "
               "`[first:count]`, and not `[first:last]`, so make it cover every index.";
    if (strcmp(kind, "container-overflow") == 0)
        return "Keep the index below the vector's `size()`. `reserve` makes no elements: use "
               "`resize`.";
    if (strstr(kind, "-mismatch"))
        return "`new` goes with `delete`, `new[]` with `delete[]`, and `malloc` with `free`. A "
               "class "
               "that is deleted through a pointer to its base needs a virtual destructor.";
    if (strstr(kind, "use-after-free"))
        return "Free the memory only after its last use. If you swap pointers, check which of them "
               "you free, and which you read afterwards.";
    if (strstr(kind, "use-after"))
        return "A local variable ends with its block or function. Declare it further out, or take "
               "it from malloc, or wait for the threads that use it before it ends.";
    if (strcmp(kind, "double-free") == 0)
        return "Free each allocation once. If you swap pointers, or several threads run this line, "
               "two calls may get the same address.";
    if (strcmp(kind, "free") == 0)
        return "Give `free` exactly the address that malloc returned, and not one that you have "
               "moved or were given.";
    if (strcmp(kind, "stack-overflow") == 0)
        return "Take large arrays from malloc, and check that each recursion has a case that ends "
               "it.";
    return strstr(start, "points to the zero page") ? NULL_POINTER_ADVICE : NULL;
}

static CheckerReport *with_advice(CheckerReport *report, const char *advice)
{
    report->advice = g_strdup(advice);
    return report;
}

static CheckerReport *read_address_sanitizer(const CheckerOutput *output)
{
    const char *start = strstr(output->text, "ERROR: AddressSanitizer: ");
    g_autofree char *kind =
        start ? text_match(start, "Sanitizer: (?:attempting )?([\\w-]+)", 1) : NULL;
    /* "failed to allocate" and the like are the sanitizer's own troubles. */
    if (!kind || !strstr(start, "    #0 ") || strcmp(kind, "out") == 0)
        return NULL;
    Location place = location_in_stack(output, start);
    g_autofree char *who = checker_subject(output, place, "Your code");
    Cause cause =
        strstr(kind, "buffer-") || strstr(kind, "container-") ? CAUSE_OUT_OF_BOUNDS : CAUSE_NONE;
    return with_advice(
        checker_report_new(cause, start, place, describe_address_fault(start, kind, who)),
        advice_for_address_fault(start, kind));
}

static CheckerReport *read_undefined_behaviour(const CheckerOutput *output)
{
    g_autofree char *first = text_line_with(output->text, ": runtime error: ");
    /* In a template of C++'s library, the program's own line is further down the stack. */
    Location place = first ? location_in_stack(output, strstr(output->text, first)) : (Location){0};
    if (!place.line)
        return NULL;
    g_autofree char *who = checker_subject(output, place, NULL);
    const char *what = strstr(first, ": runtime error: ") + strlen(": runtime error: ");
    const Language *language = language_of(place.file);
    if (strstr(what, "null pointer"))
        return with_advice(checker_report_new(CAUSE_NONE, strstr(output->text, first), place,
                                              g_strdup_printf("%s uses a null pointer.", who)),
                           NULL_POINTER_ADVICE);
    return checker_report_new(strstr(what, "out of bounds") ? CAUSE_OUT_OF_BOUNDS : CAUSE_NONE,
                              strstr(output->text, first), place,
                              g_strdup_printf("%s does what %s leaves undefined: %s.", who,
                                              language ? language->title : "C", what));
}

CheckerReport *read_memory_sanitizers(const CheckerOutput *output)
{
    CheckerReport *report = read_address_sanitizer(output);
    return report ? report : read_undefined_behaviour(output);
}

CheckerReport *read_thread_sanitizer(const CheckerOutput *output)
{
    const char *start = strstr(output->text, "WARNING: ThreadSanitizer: data race");
    const char *previous = start ? strstr(start, "  Previous ") : NULL;
    if (!previous)
        return NULL;
    /* libomp reuses the memory of finished tasks, and does not tell the detector. */
    g_autofree char *recycled =
        text_match(previous, "Location is heap block.*\n +#0 .*\n +#1 .*\\(libomp\\.so", 0);
    if (recycled)
        return NULL;
    Location place = location_in_stack(output, start);
    Location other_place = location_in_stack(output, previous);
    /* A race wholly inside a library, such as between two printf calls, is not the learner's. */
    if (!place.line && !other_place.line)
        return NULL;
    g_autofree char *access = text_match(start, "^  ([\\w ]+) of size", 1);
    g_autofree char *other_access = text_match(previous, "^  Previous ([\\w ]+) of size", 1);
    g_autofree char *here = location_text(place, output->sources, "a library call");
    g_autofree char *there = location_text(other_place, output->sources, "a library call");
    if (g_str_equal(here, there))
        return checker_report_new(CAUSE_DATA_RACE, start, place,
                                  g_strdup_printf("In %s, a thread writes a variable while another "
                                                  "uses it, and nothing orders the two.",
                                                  here));
    CheckerReport *report = checker_report_new(
        CAUSE_DATA_RACE, start, place.line ? place : other_place,
        g_strdup_printf("One thread %s a variable in %s while another %s it in %s, "
                        "and nothing orders the two.",
                        checker_verb(access), here, checker_verb(other_access), there));
    return with_advice(
        report,
        "If a thread or task needs the value that the variable had when it was started, such as a "
        "loop's index, give it its own copy. If it needs the other's result, make it wait for "
        "that. If both lines update the variable, guard them with the same lock.");
}
