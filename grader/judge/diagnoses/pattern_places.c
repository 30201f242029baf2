/* Where the wrong values lie: at the edges, where two parts meet, or after the first part. */
#include "judge/diagnoses/answer.h"

#include <stdlib.h>

#define LEAST_SIDE 16
#define LEAST_LENGTH 64
#define EDGE_REACH                                                                                 \
    3 /* an error spreads a cell in each step, and the failing case has few steps                  \
       */
#define SMALLEST_TILE 8
#define LARGEST_TILE 1024

/* The rows of an array, its columns, or the elements of a list. */
typedef struct {
    const char *noun;
    long count;
    long length; /* the values in each */
    long *wrong; /* how many of them are wrong, for each */
} Lines;

static void lines_clear(Lines *lines)
{
    g_free(lines->wrong);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lines, lines_clear)

static Lines lines_of(const char *noun, long count, long length)
{
    return (Lines){noun, count, length, g_new0(long, count)};
}

static gboolean is_bad(const Lines *lines, long i)
{
    return lines->wrong[i] * 2 > lines->length;
}

static long depth_of(const Lines *lines, long i)
{
    return MIN(i, lines->count - 1 - i);
}

/* Whether the bad lines are those at every boundary between tiles of this size, and no others. */
static gboolean has_seams_every(const Lines *lines, long tile)
{
    for (long i = 1; i < lines->count - 1; i++) {
        gboolean starts_tile = i % tile == 0;
        if (starts_tile ? !is_bad(lines, i) && !is_bad(lines, i - 1)
                        : is_bad(lines, i) && i % tile != tile - 1)
            return FALSE;
    }
    return tile < lines->count - 1;
}

static long tile_of(const Lines *lines)
{
    for (long tile = SMALLEST_TILE; tile <= LARGEST_TILE; tile *= 2)
        if (has_seams_every(lines, tile))
            return tile;
    return 0;
}

/* The remainder may be dealt out in several ways, which moves a boundary by up to `workers`. */
static gboolean is_at_share(const Lines *lines, long i, int worker, int workers)
{
    return labs(i - lines->count * worker / workers) <= workers + EDGE_REACH;
}

static gboolean is_only_between_workers(const Lines *lines, int workers)
{
    for (long i = 0; i < lines->count; i++) {
        gboolean is_near = FALSE;
        for (int worker = 1; worker < workers; worker++)
            is_near |= is_at_share(lines, i, worker, workers);
        if (lines->wrong[i] && !is_near)
            return FALSE;
    }
    return TRUE;
}

static Clue from_lines(const Lines *lines, const Answer *answer)
{
    const char *name = answer->array->name;
    long first = 0;
    long last = lines->count - 1;
    while (!lines->wrong[first])
        first++;
    while (!lines->wrong[last])
        last--;
    if (first == last && depth_of(lines, first) == 0 && lines->count >= LEAST_SIDE)
        return clue_of("Check where each loop starts and ends, and each test of an index: `<` or "
                       "`<=`, and 0 or 1.",
                       "only the %s %s of `%s` is wrong", first ? "last" : "first", lines->noun,
                       name);
    if (lines->count >= LEAST_SIDE && is_only_between_workers(lines, answer->workers))
        return clue_of("Check where each part starts and ends. A part that reads its neighbour's "
                       "values needs the current ones, from the right place, in every step.",
                       "`%s` is wrong only where the parts of %d workers would meet, from %s %ld",
                       name, answer->workers, lines->noun, first);
    if (first == last && lines->length > 1)
        return clue_of(depth_of(lines, first) == 1 && lines->count >= LEAST_SIDE
                           ? "It is next to the edge, so check where each loop starts and ends."
                           : "The others are right, so compare the code for this one with theirs.",
                       "only %s %ld of `%s` is wrong", lines->noun, first, name);
    long bad = 0;
    for (long i = first; i < lines->count; i++)
        bad += is_bad(lines, i);
    if (first == 1 && bad == lines->count - 1 && lines->count >= LEAST_SIDE)
        return clue_of("Check what is carried from each to the next, such as a sum that is not "
                       "reset, how the index of the later ones is computed, and that the loop or "
                       "the launch reaches them.",
                       "only the first %s of `%s` is right", lines->noun, name);
    long size = (long)value_bytes(answer->array->type);
    if (first >= SMALLEST_TILE && bad == lines->count - first && first == lines->count / size &&
        answer->workers <= 1)
        return clue_of(
            "A copy may be given a number of elements where it needs bytes. Multiply its "
            "size by the `sizeof` of one element.",
            "only the first %ld of the %ld %ss of `%s` are right", first, lines->count, lines->noun,
            name);
    if (first >= SMALLEST_TILE && bad * 10 >= (lines->count - first) * 9)
        return clue_of("The first part is right, so check what differs for the later ones: the "
                       "offset of their indices, and what they need from the parts before them.",
                       "the first %ld %ss of `%s` are right, and the rest are wrong", first,
                       lines->noun, name);
    return NO_CLUE;
}

typedef struct {
    long wrong;
    long shallowest, deepest; /* distances from the nearest edge */
    long off_seams;           /* wrong cells in neither a bad row nor a bad column */
} Spread;

static Spread spread_of(const Answer *answer, const Lines *rows, const Lines *cols)
{
    Spread spread = {.shallowest = G_MAXLONG};
    for (long row = 0; row < rows->count; row++) {
        for (long col = 0; col < cols->count; col++) {
            if (!answer_is_wrong(answer, (gsize)(row * cols->count + col)))
                continue;
            long depth = MIN(depth_of(rows, row), depth_of(cols, col));
            spread.wrong++;
            spread.shallowest = MIN(spread.shallowest, depth);
            spread.deepest = MAX(spread.deepest, depth);
            spread.off_seams += !is_bad(rows, row) && !is_bad(cols, col);
        }
    }
    return spread;
}

static Clue from_edges(const Spread *spread, const char *name)
{
    if (spread->deepest == 0)
        return clue_of("The inner cells are right. Read what the task says about a cell at the "
                       "edge, which has fewer neighbours, and check that every such cell is set.",
                       "only the edges of `%s` are wrong", name);
    return clue_of("Check the bounds of the loops, and that the edges hold the right values in "
                   "every array that a step reads.",
                   "`%s` is wrong only %s its edges", name,
                   spread->shallowest ? "next to" : "at and next to");
}

static Clue from_inner_cells(const Answer *answer)
{
    gsize first_inner = (gsize)answer->array->cols + 1;
    if (answer_is_wrong(answer, first_inner))
        return clue_of("Compare your formula for an inner cell with the task's: its neighbours, "
                       "their indices and their weights.",
                       "the edges of `%s` are right, and the inner cells are wrong",
                       answer->array->name);
    return clue_of("A cell may be reading neighbours that this step has already overwritten. Read "
                   "from one array, and write to another.",
                   "the edges of `%s` and its first inner cell are right, and the later cells are "
                   "wrong",
                   answer->array->name);
}

static Clue from_grid(const Answer *answer, const Lines *rows, const Lines *cols)
{
    Spread spread = spread_of(answer, rows, cols);
    if (spread.deepest <= EDGE_REACH)
        return from_edges(&spread, answer->array->name);
    long height = tile_of(rows);
    long width = tile_of(cols);
    if (spread.off_seams == 0 && (height || width))
        return clue_of("A cell at the side of a tile needs neighbours from the next tile. Check "
                       "that these halo cells are loaded, and from the right place.",
                       "`%s` is wrong only along lines that are %ld %s apart", answer->array->name,
                       width ? width : height, width ? "columns" : "rows");
    long inner = (rows->count - 2) * (cols->count - 2);
    if (spread.shallowest != 1 || spread.wrong * 10 < inner * 9)
        return NO_CLUE;
    Clue clue = from_inner_cells(answer);
    clue.is_vague = TRUE;
    return clue;
}

Clue clue_from_places(const Answer *answer)
{
    const SlArray *array = answer->array;
    gboolean is_list = array->rows <= 1 || array->cols == 1;
    long width = is_list ? 1 : array->cols;
    long height = (long)array_count(array) / width;
    if (height * width < LEAST_LENGTH)
        return NO_CLUE;
    g_auto(Lines) rows = lines_of(is_list ? "value" : "row", height, width);
    g_auto(Lines) cols = lines_of("column", width, height);
    for (long i = 0; i < height * width; i++) {
        gboolean is_wrong = answer_is_wrong(answer, (gsize)i);
        rows.wrong[i / width] += is_wrong;
        cols.wrong[i % width] += is_wrong;
    }
    Clue clue = from_lines(&rows, answer);
    if (!clue.fact && !is_list) {
        Answer across = *answer;
        across.workers = 0; /* they share out rows */
        clue = from_lines(&cols, &across);
    }
    if (!clue.fact && MIN(height, width) >= LEAST_SIDE)
        clue = from_grid(answer, &rows, &cols);
    long tile = !clue.fact && is_list ? tile_of(&rows) : 0;
    return tile ? clue_of("Check the first and the last element of each block or chunk.",
                          "`%s` is wrong only at places that are %ld apart", array->name, tile)
                : clue;
}
