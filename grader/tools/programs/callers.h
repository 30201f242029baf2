/* Finds the user's own functions behind the frames of samples, with those that were inlined. */
#pragma once

#include "tools/programs/samples.h"

/* The strings are interned. */
typedef struct {
    const char *name;
    const char *file; /* or NULL */
    int line;
    gboolean is_region; /* the body of an OpenMP construct in that function */
} Caller;

typedef struct Callers Callers;

/* With `sources`, only their functions are the user's. With NULL, all but the system's are. */
Callers *callers_new(const Sampling *sampling, const Sources *sources);
void callers_free(Callers *callers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Callers, callers_free)

/* An array of Caller, the innermost first; or NULL. */
const GArray *callers_at(const Callers *callers, const Frame *frame);

/* The name as its author wrote it: without parameters, a module's prefix or a compiler's suffix.
 * `file` may be NULL. */
char *function_name(const char *symbol, const char *file);
