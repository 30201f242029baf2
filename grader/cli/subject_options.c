#include "cli/subject_options.h"

#include "base/files.h"
#include "program/check.h"

#include <string.h>
#include <unistd.h>

typedef enum { MEANS_EXERCISE, MEANS_PROGRAM, MEANS_COMMAND } Meaning;

/* A workspace has a folder for each exercise, so an exercise's name comes first. A lone word that
 * is nothing at all is taken for a mistyped exercise. */
static Meaning meaning_of(const Invocation *invocation)
{
    const char *first = invocation->arguments[0] ?: invocation->passed_on->items[0];
    if (!first || (invocation->arguments[0] && words_contain(invocation->course->names, first)))
        return MEANS_EXERCISE;
    if (!invocation->arguments[0])
        return MEANS_COMMAND;
    if (language_of(first) || is_folder(first))
        return MEANS_PROGRAM;
    g_autofree char *on_path = g_find_program_in_path(first);
    gboolean has_more = invocation->arguments[1] || invocation->passed_on->count;
    if (is_file(first) ? access(first, X_OK) == 0 : on_path && has_more)
        return MEANS_COMMAND;
    return is_file(first) || strpbrk(first, "/.") ? MEANS_PROGRAM : MEANS_EXERCISE;
}

static gboolean check_for_exercise(const Invocation *invocation, const ProgramOptions *options,
                                   GError **error)
{
    const char *option = options->threads   ? "--threads"
                         : options->ranks   ? "--ranks"
                         : options->seconds ? "--seconds"
                         : options->flags   ? "--flags"
                         : options->model   ? "--model"
                                            : NULL;
    if (option)
        return fail(error, ERROR_USAGE,
                    "cannot use %s for an exercise. Name a program's files, or leave it out.",
                    option);
    return (g_strv_length(invocation->arguments) <= 1 && !invocation->passed_on->count) ||
           fail(error, ERROR_USAGE,
                "too many arguments. Name one exercise, or a program's files and then its own "
                "arguments after `--`.");
}

static gboolean open_command(Subject *subject, const Invocation *invocation,
                             const ProgramOptions *options, GError **error)
{
    Words *argv = subject->arguments =
        words_extend(words_append(words_new(), (const char *const *)invocation->arguments),
                     invocation->passed_on);
    subject->name = g_path_get_basename(argv->items[0]);
    if (options->flags || options->model || options->emulate)
        return fail(error, ERROR_USAGE,
                    "cannot use --flags, --model or --emulate for %s, which is built already. Name "
                    "its source files in its place.",
                    subject->name);
    g_autofree char *here = g_build_filename(".", argv->items[0], NULL);
    g_autofree char *found = g_find_program_in_path(argv->items[0]);
    gboolean is_here = !strchr(argv->items[0], '/') && is_file(here) && access(here, X_OK) == 0;
    if (is_here && (invocation->arguments[0] || !found)) {
        g_free(argv->items[0]);
        argv->items[0] = g_steal_pointer(&here);
        return TRUE;
    }
    return found || fail(error, ERROR_USAGE,
                         "cannot run %s: there is no such command. To have a program built, name "
                         "its files before `--`.",
                         argv->items[0]);
}

static gboolean open_program(Subject *subject, const Invocation *invocation,
                             const ProgramOptions *options, GError **error)
{
    subject->program =
        program_options_open(options, (const char *const *)invocation->arguments, error);
    subject->name = subject->program ? g_strdup(subject->program->name) : NULL;
    subject->arguments = words_copy(invocation->passed_on);
    return subject->program != NULL;
}

gboolean subject_options_open(const Invocation *invocation, const ProgramOptions *options,
                              const char *for_exercises, Subject **subject, GError **error)
{
    Meaning meaning = meaning_of(invocation);
    if (meaning == MEANS_EXERCISE)
        return check_for_exercise(invocation, options, error);
    if (for_exercises)
        return fail(error, ERROR_USAGE,
                    "cannot use %s for a program: it is for an exercise. Leave it out.",
                    for_exercises);
    g_autoptr(Subject) opened = g_new0(Subject, 1);
    opened->team = (Team){options->threads, options->ranks};
    opened->seconds = options->seconds ?: USUAL_SECONDS;
    if (!program_options_check(options, error) ||
        !(meaning == MEANS_COMMAND ? open_command : open_program)(opened, invocation, options,
                                                                  error) ||
        !(opened->input = input_open(STDIN_FILENO, error)))
        return FALSE;
    *subject = g_steal_pointer(&opened);
    return TRUE;
}
