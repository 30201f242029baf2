#include "outputs/line_order.h"

#include <string.h>

static guint64 hash_of_numbers(const GArray *tokens, gboolean has_reals, guint64 mask)
{
    guint64 hash = 1;
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        guint64 bits = 0;
        /* A little more, so that 0.5 and 0.49999999 have the same leading bits. */
        double value = token->value * (1 + 1e-4);
        memcpy(&bits, &value, sizeof bits);
        if (token->kind == TOKEN_INTEGER)
            hash = hash_mix(hash, bits);
        else if (token->kind == TOKEN_REAL && has_reals)
            hash = hash_mix(hash, bits & mask);
    }
    return hash;
}

static gpointer key_of(const Line *line, GArray *tokens, gboolean by_reals)
{
    /* The sign, the exponent and ten bits. */
    const guint64 leading_bits = G_MAXUINT64 << 42;
    tokens_split(line, tokens);
    return GSIZE_TO_POINTER(
        hash_mix(tokens_shape(tokens), hash_of_numbers(tokens, by_reals, leading_bits)));
}

GArray *lines_match_up(const GArray *expected, const GArray *actual, gboolean by_reals)
{
    if (expected->len != actual->len)
        return NULL;
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    /* The lines with one key form a list, by their indices plus 1. */
    g_autoptr(GHashTable) heads = g_hash_table_new(NULL, NULL);
    g_autofree gpointer *next = g_new(gpointer, actual->len);
    for (guint i = actual->len; i-- > 0;) {
        gpointer key = key_of(&g_array_index(actual, Line, i), tokens, by_reals);
        next[i] = g_hash_table_lookup(heads, key);
        g_hash_table_insert(heads, key, GUINT_TO_POINTER(i + 1));
    }
    g_autoptr(GArray) matched = g_array_new(FALSE, FALSE, sizeof(Line));
    for (guint i = 0; i < expected->len; i++) {
        gpointer key = key_of(&g_array_index(expected, Line, i), tokens, by_reals);
        guint head = GPOINTER_TO_UINT(g_hash_table_lookup(heads, key));
        if (!head)
            return NULL;
        g_array_append_val(matched, g_array_index(actual, Line, head - 1));
        g_hash_table_insert(heads, key, next[head - 1]);
    }
    return g_steal_pointer(&matched);
}

GPtrArray *line_kinds(const GArray *expected, const GArray *actual)
{
    const GArray *const lines[] = {expected, actual};
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    g_autoptr(GHashTable) by_shape = g_hash_table_new(g_int64_hash, g_int64_equal);
    GPtrArray *kinds = g_ptr_array_new_with_free_func(g_free);
    for (Side side = EXPECTED; side < SIDES; side++) {
        for (guint i = 0; i < lines[side]->len; i++) {
            const Line *line = &g_array_index(lines[side], Line, i);
            tokens_split(line, tokens);
            guint64 shape = tokens_shape(tokens);
            LineKind *kind = g_hash_table_lookup(by_shape, &shape);
            if (!kind) {
                kind = g_memdup2(&(LineKind){.shape = shape, .line = line}, sizeof *kind);
                g_hash_table_insert(by_shape, &kind->shape, kind);
                g_ptr_array_add(kinds, kind);
            }
            kind->count[side]++;
            kind->hash[side] += hash_of_numbers(tokens, TRUE, G_MAXUINT64);
        }
    }
    return kinds;
}

guint lines_repeats(const GArray *expected, const GArray *actual)
{
    if (actual->len <= expected->len)
        return 0;
    g_autoptr(GPtrArray) kinds = line_kinds(expected, actual);
    guint repeats = 0;
    for (guint i = 0; i < kinds->len; i++) {
        const guint *count = ((const LineKind *)kinds->pdata[i])->count;
        if (!count[EXPECTED] || !count[ACTUAL] || count[ACTUAL] % count[EXPECTED] != 0)
            return 0;
        repeats = MAX(repeats, count[ACTUAL] / count[EXPECTED]);
    }
    return repeats;
}
