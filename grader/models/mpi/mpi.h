/* What the hybrid models take from this one. */
#pragma once

#include "judge/trial/hooks.h"

/* Sets the launcher, the team and the watches. Returns the path of mpicc. */
char *toolchain_use_mpi(Toolchain *toolchain, const Machine *machine, const char **flavour,
                        GError **error);

/* Adds the memory check, in whose build the watches know each buffer's type and size. */
void toolchain_add_mpi_sanitizer(Toolchain *toolchain, const Words *compiler);

/* Adds the MPI's name to the compiler's. Returns TRUE. */
gboolean toolchain_name_flavour(Toolchain *toolchain, const char *flavour);

Words *mpi_link_flags(const Task *task, const Sources *sources, const Words *calls);
gboolean mpi_communicates(const Words *calls);
Words *mpi_debug_ranks(const Trial *trial, const Words *debugger, int ranks, Words *environment);
void mpi_read_recordings(const Trial *trial, const GPtrArray *recordings, Costs *costs);
Diagnosis diagnose_mpi_wrong_answer, diagnose_mpi_messages, diagnose_mpi_deadlock;
void mpi_explain_stuck_ranks(Record *record, const StuckRanks *stuck);
void mpi_count_costs(Trial *trial, const Call *timed, Costs *costs);

/* Members of a ModelHooks. */
#define MPI_HOOKS                                                                                  \
    .communicates = mpi_communicates, .of_wrong_answer = diagnose_mpi_wrong_answer,                \
    .of_unexplained = diagnose_mpi_messages, .of_hang = diagnose_mpi_deadlock,                     \
    .explain_stuck_ranks = mpi_explain_stuck_ranks, .debug_ranks = mpi_debug_ranks,                \
    .read_recordings = mpi_read_recordings

extern const Model mpi_model;
extern const ModelHooks mpi_hooks;

/* Gives the record what the watches found in the memory check, if they found anything. */
gboolean mpi_take_memory_finding(Trial *trial);
