#include "outputs/binary.h"

#include <float.h>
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

/* The last bits of computed numbers are random, and those of round ones are zero. Integers and
 * pixels change by little from one to the next. Both machines that we run on are little-endian. */
static gboolean have_real_last_bits(const guchar *a, const guchar *b)
{
    guchar step = (guchar)(a[0] - b[0]);
    return !(a[0] | a[1] | b[0] | b[1]) || (step > SMALL_STEP && step < 256 - SMALL_STEP);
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
                             (high <= NEAR_FACTOR * low && high < FLT_MAX && high > FLT_MIN &&
                              have_real_last_bits(at, at + layout.width)));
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

static Difference describe_pair(const Pair *pair, Layout layout)
{
    Difference difference = {pair_kind(pair), {pair->row, pair->row}, .relative = pair->relative};
    for (Side side = EXPECTED; side < SIDES; side++)
        difference.value[side] =
            g_strdup_printf("%.*g", layout.width == sizeof(float) ? 9 : 17, pair->value[side]);
    return difference;
}

void binary_compare(GBytes *expected, GBytes *actual, Numbers *numbers, Agreement *agreement)
{
    gsize size = 0, actual_size = 0;
    const guchar *a = g_bytes_get_data(expected, &size),
                 *b = g_bytes_get_data(actual, &actual_size);
    Layout layout = size == actual_size ? guess_layout(a, size) : (Layout){0};
    gsize common = MIN(size, actual_size), first_byte = common;
    for (gsize at = 0; at < common;) {
        Pair pair = {.row = at};
        if (layout.width && at % layout.width == layout.offset && at + layout.width <= common &&
            read_value(a + at, layout.width, &pair.value[EXPECTED]) &&
            read_value(b + at, layout.width, &pair.value[ACTUAL])) {
            pair.is_unequal = pair.value[EXPECTED] != pair.value[ACTUAL];
            numbers_add(numbers, &pair);
            at += layout.width;
            continue;
        }
        if (a[at] != b[at]) {
            agreement->differences++;
            first_byte = MIN(first_byte, at);
        }
        at++;
    }
    agreement->differences += size != actual_size;
    Notable notable = numbers_judge(numbers, agreement);
    if (notable.first && notable.first->row < first_byte) {
        agreement->first = describe_pair(notable.first, layout);
    } else if (agreement->differences) {
        agreement->first =
            (Difference){DIFFERENCE_BYTES, {first_byte, first_byte}, .relative = NAN};
        agreement->first.value[EXPECTED] = g_strdup_printf("%zu bytes", size);
        agreement->first.value[ACTUAL] = g_strdup_printf("%zu bytes", actual_size);
    }
    if (notable.largest)
        agreement->largest = describe_pair(notable.largest, layout);
    agreement->read_as = !layout.width                   ? "bytes"
                         : layout.width == sizeof(float) ? "floats"
                                                         : "doubles";
}
