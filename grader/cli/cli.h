/*
 * What the commands share. A command is one file that defines one CliCommand; its --help, the
 * man page and the shell completion are all made from that.
 */
#pragma once

#include "course/course.h"
#include "course/workspace.h"

typedef enum {
    EXIT_OK = 0,
    EXIT_NOT_RIGHT = 1,
    EXIT_USAGE = 2,
    EXIT_NO_GRADE = 3,
} ExitStatus;

typedef struct {
    char **arguments; /* without the options; never NULL */
    Course *course;
    Workspace *workspace;      /* the one that holds the working directory, or NULL */
    const char *course_folder; /* as it was named, or NULL */
    const Words *passed_on;    /* what follows `--`, for a command that `runs_programs` */
} Invocation;

typedef struct {
    const char *name;
    const char *arguments; /* as shown in the usage line */
    int least_arguments;
    int most_arguments; /* -1 for any number */
    const char *summary;
    const char *description;
    const GOptionEntry *options; /* may be NULL */
    gboolean needs_solutions;    /* so a kit without them does not list it */
    gboolean makes_course;       /* so its folder need not exist */
    gboolean runs_programs;      /* so what follows `--` is a program's arguments */
    /* Where it sets `error`, the error decides the exit status. */
    ExitStatus (*run)(const Invocation *invocation, GError **error);
    /* Called in place of `run` where the course cannot be opened. May be NULL. */
    void (*without_course)(void);
} CliCommand;

/* Ends in NULL. */
extern const CliCommand *const cli_commands[];

/* The options that every command takes. */
extern const GOptionEntry cli_common_options[];
