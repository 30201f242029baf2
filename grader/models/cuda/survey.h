/* What a CUDA program does on the timed case, scaled up from the emulator's sample of its blocks.
 * harness/emulator/counts.h describes the figures. */
#pragma once

#include "judge/trial/trial.h"
#include "models/cuda/instruction_mix.h"

#define WARP 32

typedef enum { GLOBAL_LOAD, GLOBAL_STORE, GLOBAL_ATOMIC, SHARED_ACCESS, STEP } SiteKind;

/* One access or basic block, over all launches of its kernel. */
typedef struct {
    SiteKind kind;
    gboolean is_load;
    guint64 address;
    Location location;
    double requests, sectors, ideal_sectors, conflicts, lanes, cache_lines, fetched, absent, early,
        contended;
    Mix mix; /* of one step */
} Site;

/* All that one place in the program launches. */
typedef struct {
    guint64 site, address;
    Location location;
    double launches;
    double blocks, array_bytes;                   /* of one launch */
    double threads, shared_bytes;                 /* of one block */
    double barriers, memory_waits, longest_steps; /* of one block */
    double registers, spilled_bytes;              /* of one thread; 0 where nvcc has not told */
    GArray *sites;
} Kernel;

typedef struct {
    guint64 site;
    Location location;
    char what[32]; /* "a launch", "a copy", "a device array" and so on */
    double count, bytes;
} HostCall;

typedef struct {
    GArray *kernels;
    GArray *host_calls;
    gboolean is_cut_short; /* so its counts are lower bounds */
} Survey;

void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

/* Of a trial on the emulator. Each is NULL where the program cannot be surveyed. */
Survey *survey_submission(const Trial *trial);
Survey *survey_solution(const Trial *trial);

/* From the text of SL_COUNTS_FILE, with no locations or mixes. NULL unless the text is whole. */
Survey *survey_parse(const char *text);

/* Fills those in. */
gboolean survey_resolve(Survey *survey, const char *program, const Sources *sources);
