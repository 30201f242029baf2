/* The options of the commands that take a whole program. */
#pragma once

#include "cli/cli.h"
#include "program/program.h"

typedef struct {
    int threads, ranks; /* 0 where they are not given */
    double seconds;
    char *flags;
    char *model;
    gboolean emulate;
} ProgramOptions;

/* clang-format off */
#define PROGRAM_COMPILE_ENTRIES(options)                                                           \
    {"flags", 0, 0, G_OPTION_ARG_FILENAME, &(options).flags,                                       \
     "More flags for the compiler and the linker, such as \"-DN=100 -lfftw3\"", "TEXT"},           \
    {"model", 0, 0, G_OPTION_ARG_FILENAME, &(options).model,                                       \
     "Use this model, such as openmp or mpi+cuda, whatever the code shows", "NAME"}

#define PROGRAM_BUILD_ENTRIES(options)                                                             \
    PROGRAM_COMPILE_ENTRIES(options),                                                              \
    {"emulate", 0, 0, G_OPTION_ARG_NONE, &(options).emulate,                                       \
     "Run GPU code on the emulator, even where there is a GPU", NULL}

#define PROGRAM_TEAM_ENTRIES(options)                                                              \
    {"threads", 0, 0, G_OPTION_ARG_INT, &(options).threads, "Run with N OpenMP threads", "N"},     \
    {"ranks", 0, 0, G_OPTION_ARG_INT, &(options).ranks, "Run with N MPI ranks", "N"}

#define PROGRAM_RUN_ENTRIES(options)                                                               \
    PROGRAM_TEAM_ENTRIES(options),                                                                 \
    {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &(options).seconds,                                     \
     "Stop each run after S seconds", "S"}
/* clang-format on */

gboolean program_options_check(const ProgramOptions *options, GError **error);

/* Checks the options' values, and opens the program at `paths`. */
Program *program_options_open(const ProgramOptions *options, const char *const *paths,
                              GError **error);

/* This machine, with the choice of --emulate. */
Machine *program_options_machine(const ProgramOptions *options);
