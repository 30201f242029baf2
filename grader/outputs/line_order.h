/* Looks at the lines of two texts without regard to their order. Each argument is of Line. */
#pragma once

#include "outputs/agreement.h"
#include "outputs/tokens.h"

/* The lines of `actual`, each in the place of an expected line that has the same words and
 * integers, and `by_reals` the same first digits of its other numbers. NULL where one is lacking.
 */
GArray *lines_match_up(const GArray *expected, const GArray *actual, gboolean by_reals);

/* N where `actual` has the same kinds of line, and some of them N times as often; otherwise 0. */
guint lines_repeats(const GArray *expected, const GArray *actual);

/* A kind of line has the same words, with any numbers between them. */
typedef struct {
    guint64 shape;
    guint count[SIDES];
    guint64 hash[SIDES]; /* of all their numbers, in any order */
    const Line *line;    /* the first Line of this kind */
} LineKind;

/* An array of LineKind, in the order in which they first appear. */
GPtrArray *line_kinds(const GArray *expected, const GArray *actual);
