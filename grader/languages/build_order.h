/* What a Makefile would say of a program's files, as their #include and `use` lines show it. */
#pragma once

#include "base/words.h"
#include "languages/sources.h"

#define NOT_COMPILED (-1)

typedef struct {
    /* For each file. Those of one stage may be compiled side by side, and need only the Fortran
     * modules of earlier stages. A header, or a source that another includes, is NOT_COMPILED. */
    int *stages;
    int stage_count;
    Words *include_folders; /* relative, as the files' names are */
} BuildOrder;

BuildOrder *build_order_new(const Sources *sources);
void build_order_free(BuildOrder *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildOrder, build_order_free)
