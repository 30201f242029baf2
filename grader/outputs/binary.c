#include "outputs/binary.h"

#include <math.h>
#include <string.h>

#define SAMPLES 4096
#define NEAR_FACTOR 1e4
#define SMALL_STEP 8
/* Equal neighbours say little, and decide only where nearly all are equal. */
#define WEIGHT_OF_EQUALS 0.01
#define USUAL_SIZE 1e12

/* Numbers of `width` bytes follow each other from `offset` on, which allows for a header. */
typedef struct {
    gsize width, offset;
} Layout;

/* FALSE for bits that are more likely an integer: subnormal numbers, and unusual NaNs. */
static gboolean read_value(const guchar *at, gsize width, double *value)
{
    if (width == sizeof(float)) {
        float single = 0;
        guint32 bits = 0;
        memcpy(&single, at, width);
        memcpy(&bits, at, width);
        *value = single;
        return isnan(single) ? bits << 1 == 0xff800000 : fpclassify(single) != FP_SUBNORMAL;
    }
    guint64 bits = 0;
    memcpy(value, at, width);
    memcpy(&bits, at, width);
    return isnan(*value) ? bits << 1 == 0xfff0000000000000 : fpclassify(*value) != FP_SUBNORMAL;
}

static gboolean is_far(guchar a, guchar b)
{
    guchar step = (guchar)(a - b);
    return step > SMALL_STEP && step < 256 - SMALL_STEP;
}

/* The last bits of computed numbers are random, and those of round ones are zero. Integers and
 * pixels change by little from one to the next, and so does the exponent of a float that is taken
 * for the lower half of a double. The machine is little-endian. */
static gboolean have_real_last_bits(const guchar *a, const guchar *b, gsize width)
{
    if (width == sizeof(float))
        return !(a[0] | a[1] | b[0] | b[1]) || is_far(a[0], b[0]);
    return !(a[0] | a[1] | a[2] | b[0] | b[1] | b[2]) || (is_far(a[0], b[0]) && is_far(a[3], b[3]));
}

/* The share of neighbours that are of like size, as in real data. With a wrong layout, random
 * bits of a mantissa are read as an exponent. */
static double smoothness(const guchar *data, gsize size, Layout layout)
{
    gsize count = size > layout.offset ? (size - layout.offset) / layout.width : 0;
    double pairs = 0, alike = 0;
    for (gsize i = 0; i + 1 < count; i += count / SAMPLES | 1) {
        const guchar *at = data + layout.offset + i * layout.width;
        double a = 0, b = 0;
        gboolean is_real = read_value(at, layout.width, &a);
        is_real &= read_value(at + layout.width, layout.width, &b);
        double low = fmin(fabs(a), fabs(b)), high = fmax(fabs(a), fabs(b));
        if (a == 0 || b == 0)
            continue;
        if (a == b) {
            pairs += WEIGHT_OF_EQUALS;
            alike += low < USUAL_SIZE && low > 1 / USUAL_SIZE ? WEIGHT_OF_EQUALS : 0;
            continue;
        }
        pairs++;
        alike += is_real && ((isnan(a) && isnan(b)) ||
                             (high <= NEAR_FACTOR * low && isfinite(high) &&
                              have_real_last_bits(at, at + layout.width, layout.width)));
    }
    return pairs ? alike / pairs : 0;
}

/* Floats are tried first, because two of them also look like one double. The width is 0 if
 * neither fits. */
static Layout guess_layout(const guchar *data, gsize size)
{
    Layout best = {0};
    double best_score = 0.5;
    for (gsize width = sizeof(float); width <= sizeof(double) && !best.width; width *= 2) {
        for (gsize offset = 0; offset < width; offset++) {
            double score = smoothness(data, size, (Layout){width, offset});
            if (score > best_score) {
                best = (Layout){width, offset};
                best_score = score;
            }
        }
    }
    return best;
}

static Difference describe_pair(const Pair *pair)
{
    Difference difference = {pair_kind(pair), {pair->row, pair->row}, .relative = pair->relative};
    for (Side side = EXPECTED; side < SIDES; side++)
        difference.value[side] =
            g_strdup_printf("%.*g", pair->item == sizeof(float) ? 9 : 17, pair->value[side]);
    return difference;
}

typedef struct {
    const guchar *expected, *actual;
    Numbers *numbers;
    gsize unequal_bytes, first_byte;
    gsize widest; /* of the numbers that were read */
} Reader;

/* A pair's `row` is its offset, and its `item` its width. */
static void compare_part(Reader *reader, gsize start, gsize end, Layout layout)
{
    const guchar *a = reader->expected, *b = reader->actual;
    reader->widest = MAX(reader->widest, layout.width);
    for (gsize at = start; at < end;) {
        Pair pair = {.column = end - start, .row = at, .item = layout.width};
        if (layout.width && (at - start) % layout.width == layout.offset &&
            at + layout.width <= end && read_value(a + at, layout.width, &pair.value[EXPECTED]) &&
            read_value(b + at, layout.width, &pair.value[ACTUAL])) {
            pair.is_unequal = pair.value[EXPECTED] != pair.value[ACTUAL];
            numbers_add(reader->numbers, &pair);
            at += layout.width;
            continue;
        }
        if (a[at] != b[at] && !reader->unequal_bytes++)
            reader->first_byte = at;
        at++;
    }
}

/* Fortran writes a record's length before and after it. Gives the end of the record at `start`, or
 * 0 where there is none. */
static gsize end_of_record(const guchar *data, gsize size, gsize start)
{
    guint32 length = 0;
    if (size - start < 2 * sizeof length)
        return 0;
    memcpy(&length, data + start, sizeof length);
    gsize last = start + sizeof length + length;
    return length && last <= size - sizeof length &&
                   memcmp(data + start, data + last, sizeof length) == 0
               ? last + sizeof length
               : 0;
}

/* Each record has a layout of its own. What follows the last record is one part. */
static void compare_records(Reader *reader, gsize size)
{
    for (gsize start = 0, end = 0; start < size; start = end) {
        end = end_of_record(reader->expected, size, start) ?: size;
        compare_part(reader, start, end, guess_layout(reader->expected + start, end - start));
    }
}

void binary_compare(GBytes *expected, GBytes *actual, Numbers *numbers, Agreement *agreement)
{
    gsize size = 0, actual_size = 0;
    Reader reader = {g_bytes_get_data(expected, &size), g_bytes_get_data(actual, &actual_size),
                     .numbers = numbers};
    reader.first_byte = MIN(size, actual_size);
    if (size == actual_size)
        compare_records(&reader, size);
    else
        compare_part(&reader, 0, MIN(size, actual_size), (Layout){0});
    agreement->differences = reader.unequal_bytes + (size != actual_size);
    Notable notable = numbers_judge(numbers, agreement);
    if (notable.first && notable.first->row < reader.first_byte) {
        agreement->first = describe_pair(notable.first);
    } else if (agreement->differences) {
        agreement->first =
            (Difference){DIFFERENCE_BYTES, {reader.first_byte, reader.first_byte}, .relative = NAN};
        agreement->first.value[EXPECTED] = g_strdup_printf("%zu bytes", size);
        agreement->first.value[ACTUAL] = g_strdup_printf("%zu bytes", actual_size);
    }
    if (notable.largest)
        agreement->largest = describe_pair(notable.largest);
    agreement->read_as = !reader.widest                   ? "bytes"
                         : reader.widest == sizeof(float) ? "floats"
                                                          : "doubles";
}
