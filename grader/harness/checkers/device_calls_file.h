/* The lines of SL_COUNTS_FILE after a survey of offloaded code: see device_calls.h. */
#pragma once

typedef enum {
    SL_LAUNCHES,
    SL_COPIES_IN,
    SL_COPIES_OUT,
    SL_ALLOCATIONS,
    SL_BUILDS,
    SL_CALL_KINDS
} SlCallKind;

/* Each line has these numbers, for the calls of one kind from one site. */
typedef enum {
    SL_OF_KIND,
    SL_AT_SITE,
    SL_CALLS,
    SL_BYTES,

    /* The rest describes the site's first launch. A number is 0 where it is not known. */
    SL_STEPS,        /* a measure of its work, to compare with the program's other launches */
    SL_GROUPS_ASKED, /* gangs, teams or work-groups, where the program chose how many */
    SL_MOST_GROUPS,  /* that have anything to do */
    SL_GROUP_SIZE,
    SL_WIDTH,  /* the iterations or work-items that may run side by side */
    SL_STRIDE, /* in bytes, where neighbouring iterations use memory that lies far apart */
    SL_STRIDE_SITE,
    SL_ATOMICS, /* on one address */
    SL_ATOMIC_SITE,
    SL_IS_PARTIAL, /* it was not followed to its end */
    SL_COLUMNS
} SlCallColumn;

#define SL_MOST_CALL_SITES 128

/* The last line. After the second, the counts are lower bounds. */
#define SL_SURVEY_COMPLETE "end\n"
#define SL_SURVEY_CUT "cut\n"
