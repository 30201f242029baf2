/*
 * GCC compiles OpenACC for the host as one gang with one lane, and `omp simd` as a plain loop. So
 * that the emulated device can tell gangs and iterations apart, each such loop announces them:
 *
 *     { emu_prepare(REGION_SHARES_A_LOOP, 0); emu_host_variable("sum", &sum, 0);
 *     #pragma acc parallel loop
 *     for (int i = 0; i < n; i++)
 *         { if (emu_iterate(1, 1)) { emu_variable("sum", &sum, VARIABLE_OF_LANES);
 *         sum += a[i];
 *         } }
 *     emu_end_loop(1); }
 *
 * The directives stay, so GCC still decides what is mapped, private and reduced. A scalar that the
 * loop assigns is named, which also puts it in memory, where the device sees each use of it.
 */
#include "models/directives/construct.h"

#include "models/directives/edits.h"
#include "models/directives/statements.h"

#define DEEPEST_NESTING 200
#define PRIVATE_CLAUSES "private lastprivate linear"

#define TEXT_OF(...) #__VA_ARGS__
#define EXPANDED_TEXT_OF(...) TEXT_OF(__VA_ARGS__)

typedef struct Open Open;

/* A construct whose statement is being read. */
struct Open {
    Construct construct;
    Open *outer;
    int number;
    guint outside; /* how many of the names in scope were declared before it */
    guint loops_left;
    GString *before, *in_body;
    GHashTable *named;
};

typedef struct {
    const Dialect *dialect;
    const GArray *tokens;
    Edits *edits;
    GPtrArray *scope; /* of Token: the local variables that are visible */
    Open *innermost;
    int file_flags, constructs, nesting;
} Walk;

static int walk_statement(Walk *walk, int index);

static gboolean is_at(const Walk *walk, int index, const char *words)
{
    return token_is_one_of(token_at(walk->tokens, index), words);
}

/* FALSE where the token at `index` does not start one of the dialect's directives. */
static gboolean read_pragma(const Walk *walk, int index, Pragma *pragma)
{
    if (!statements_is_pragma(walk->tokens, index) ||
        !is_at(walk, index + 2, walk->dialect->sentinel))
        return FALSE;
    *pragma = (Pragma){walk->tokens, index + 3, statements_after_pragma(walk->tokens, index)};
    return TRUE;
}

static void name_variable(GString *text, const char *function, const char *name, int flags)
{
    g_string_append_printf(text,
                           " %s(\"%s\", &%s, %d | (__builtin_classify_type(%s) == "
                           "__builtin_classify_type(\"\")) * %d);",
                           function, name, name, flags, name, VARIABLE_IS_POINTER);
}

static Open *region_around(Open *open)
{
    while (open && !open->construct.is_region)
        open = open->outer;
    return open;
}

/* Only a reduction of the region, or of one of its outermost loops, is combined by the gangs. */
static gboolean reduces_for_gangs(const Open *open, const char *name)
{
    if (open->construct.is_within_team)
        return FALSE;
    for (const Open *outer = open->outer; outer && !open->construct.is_region; outer = outer->outer)
        if (outer->construct.is_parallel)
            return FALSE;
    return pragma_clause_has(open->construct.pragma, "reduction", name);
}

/* Names the variable in each open construct that it was declared outside of. */
static void note_assignment(Walk *walk, const char *name, guint place, gboolean is_array)
{
    Open *region = region_around(walk->innermost);
    gboolean is_of_host = region && place < region->outside;
    for (Open *open = walk->innermost; open && place < open->outside; open = open->outer) {
        const Construct *construct = &open->construct;
        if (pragma_clause_has(construct->pragma, PRIVATE_CLAUSES, name))
            return;
        if (!g_hash_table_add(open->named, g_strdup(name)))
            continue;
        gboolean is_reduced = pragma_clause_has(construct->pragma, "reduction", name);
        if (is_array && construct->has_lanes && !is_reduced && open->in_body)
            g_string_append_printf(open->in_body, " emu_array(\"%s\", %s, sizeof %s);", name, name,
                                   name);
        if (is_array && !is_reduced)
            continue;
        int flags = (is_of_host ? VARIABLE_OF_HOST : 0) |
                    (construct->has_lanes && !is_reduced ? VARIABLE_OF_LANES : 0) |
                    (region && region->construct.hides_scalars ? VARIABLE_UNCHECKED : 0);
        if (open->in_body && !is_array)
            name_variable(open->in_body, "emu_variable", name, flags);
        int reduction = reduces_for_gangs(open, name)             ? VARIABLE_IS_REDUCED
                        : is_reduced && construct->is_within_team ? VARIABLE_IS_REDUCED_IN_TEAMS
                                                                  : 0;
        if (is_of_host && (open == region || reduction))
            name_variable(region->before, "emu_host_variable", name, reduction);
    }
}

static void walk_expressions(Walk *walk, int start, int end)
{
    for (int i = start; walk->innermost && i < end; i++) {
        if (!statements_is_assigned(walk->tokens, i))
            continue;
        const Token *token = token_at(walk->tokens, i);
        g_autofree char *name = g_strndup(token->start, token->length);
        guint place = walk->scope->len;
        while (place > 0 && !token_is(walk->scope->pdata[place - 1], name))
            place--;
        const Token *declared = place > 0 ? walk->scope->pdata[place - 1] : NULL;
        gboolean is_array = declared && token_is(declared + 1, "[");
        /* An element of a pointer lies elsewhere. */
        if (declared && is_array == is_at(walk, i + 1, "["))
            note_assignment(walk, name, place - 1, is_array);
    }
}

/* The nearest shared loop around it: 0 for none in its region, and -1 where it is in no region. */
static int outer_loop(const Open *open)
{
    while (!open->construct.is_region) {
        if (!(open = open->outer))
            return -1;
        if (open->construct.sharing)
            return open->number;
    }
    return 0;
}

static int walk_body(Walk *walk, Open *open, int index)
{
    gboolean iterates = open->construct.is_parallel;
    open->in_body = edits_before(walk->edits, token_at(walk->tokens, index));
    g_string_append(open->in_body, "{");
    if (open->construct.sharing)
        g_string_append_printf(open->in_body, " if (!emu_sample(%d, %d, %d)) continue;",
                               open->number, outer_loop(open), open->construct.sharing);
    if (iterates)
        g_string_append_printf(open->in_body, " if (emu_iterate(%d, %d)) {", open->number,
                               open->construct.has_gangs);
    int end = walk_statement(walk, index);
    g_string_append(edits_after(walk->edits, token_at(walk->tokens, end - 1)),
                    iterates ? "} }" : "}");
    return end;
}

static int walk_for(Walk *walk, int index)
{
    int body = tokens_after_brackets(walk->tokens, index + 1);
    guint outside = walk->scope->len;
    statements_add_declared(walk->tokens, index + 2, statements_after(walk->tokens, index + 2),
                            FALSE, walk->scope);
    Open *owner = walk->innermost && walk->innermost->loops_left ? walk->innermost : NULL;
    if (!owner)
        walk_expressions(walk, index + 2, body);
    int end = owner && --owner->loops_left == 0 ? walk_body(walk, owner, body)
                                                : walk_statement(walk, body);
    g_ptr_array_set_size(walk->scope, (gint)outside);
    return end;
}

static int walk_block(Walk *walk, int index)
{
    guint outside = walk->scope->len;
    int end = tokens_after_brackets(walk->tokens, index);
    for (int at = index + 1; at < end - 1;) {
        int next = walk_statement(walk, at);
        at = MAX(next, at + 1);
    }
    g_ptr_array_set_size(walk->scope, (gint)outside);
    return end;
}

static void describe(const Walk *walk, Construct *construct)
{
    g_autoptr(GPtrArray) inner = g_ptr_array_new_with_free_func(g_free);
    int end = statements_after(walk->tokens, construct->pragma->end);
    Pragma pragma;
    for (int i = construct->pragma->end; i < end; i++)
        if (read_pragma(walk, i, &pragma))
            g_ptr_array_add(inner, g_memdup2(&pragma, sizeof pragma));
    walk->dialect->describe(construct, inner);
    if (walk->file_flags & FILE_IS_UNUSUAL)
        construct->is_parallel = construct->has_lanes = construct->may_open_body = FALSE;
}

static void announce_region(const Walk *walk, const Construct *region, GString *text)
{
    const char *gangs = "0";
    int length = 1;
    if (region->gangs_clause && is_at(walk, region->gangs_clause + 1, "(")) {
        int end = tokens_after_brackets(walk->tokens, region->gangs_clause + 1);
        gangs = token_at(walk->tokens, region->gangs_clause + 1)->start;
        length = (int)(token_at(walk->tokens, end - 1)->start + 1 - gangs);
    }
    g_string_append_printf(text, " emu_prepare(%d, %.*s);", region->region_flags, length, gangs);
}

static int walk_construct(Walk *walk, int index, const Pragma *pragma)
{
    Open open = {
        .construct = {pragma, .outer = walk->innermost ? &walk->innermost->construct : NULL},
        .outer = walk->innermost,
        .number = ++walk->constructs,
        .outside = walk->scope->len};
    const Construct *construct = &open.construct;
    describe(walk, &open.construct);
    if (!construct->is_region && !construct->loops && !construct->may_open_body)
        return walk_statement(walk, pragma->end);

    gboolean is_wrapped = construct->is_region || construct->is_parallel;
    open.before = edits_before(walk->edits, token_at(walk->tokens, index));
    g_string_append(open.before, is_wrapped ? "{" : "");
    if (construct->is_region)
        announce_region(walk, construct, open.before);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    open.named = named;
    open.loops_left = walk->file_flags & FILE_IS_UNUSUAL ? 0 : construct->loops;
    walk->innermost = &open;
    int end = construct->may_open_body && !construct->loops ? walk_body(walk, &open, pragma->end)
                                                            : walk_statement(walk, pragma->end);
    walk->innermost = open.outer;
    GString *after = edits_after(walk->edits, token_at(walk->tokens, end - 1));
    if (construct->is_parallel)
        g_string_append_printf(after, "emu_end_loop(%d); ", open.number);
    g_string_append(after, is_wrapped ? "}" : "");
    return end;
}

static int walk_branches(Walk *walk, int index)
{
    for (;;) {
        gboolean is_if = is_at(walk, index, "if");
        int body = tokens_after_brackets(walk->tokens, index + 1);
        walk_expressions(walk, index + 1, body);
        index = walk_statement(walk, body);
        if (!is_if || !is_at(walk, index, "else"))
            return index;
        if (!is_at(walk, ++index, "if"))
            return walk_statement(walk, index);
    }
}

static int walk_by_kind(Walk *walk, int index)
{
    Pragma pragma;
    if (read_pragma(walk, index, &pragma))
        return walk_construct(walk, index, &pragma);
    if (statements_is_pragma(walk->tokens, index))
        return walk_statement(walk, statements_after_pragma(walk->tokens, index));
    if (is_at(walk, index, "{"))
        return walk_block(walk, index);
    if (is_at(walk, index, "for"))
        return walk_for(walk, index);
    if (is_at(walk, index, "if while switch"))
        return walk_branches(walk, index);
    if (is_at(walk, index, "do"))
        return walk_statement(walk, walk_statement(walk, index + 1));
    if (statements_after_label(walk->tokens, index) > index)
        return walk_statement(walk, statements_after_label(walk->tokens, index));
    int end = statements_after(walk->tokens, index);
    statements_add_declared(walk->tokens, index, end, FALSE, walk->scope);
    walk_expressions(walk, index, end);
    return end;
}

static int walk_statement(Walk *walk, int index)
{
    if ((guint)index >= walk->tokens->len || walk->nesting == DEEPEST_NESTING)
        return statements_after(walk->tokens, index);
    walk->nesting++;
    int end = walk_by_kind(walk, index);
    walk->nesting--;
    return end;
}

/* Reads the file's directives, and removes what would make the added calls an error. */
static void survey(Walk *walk)
{
    for (int i = 0; (guint)i < walk->tokens->len; i++) {
        Pragma pragma;
        if (is_at(walk, i, "register"))
            edits_remove(walk->edits, token_at(walk->tokens, i), token_at(walk->tokens, i));
        if (!read_pragma(walk, i, &pragma))
            continue;
        walk->file_flags |= walk->dialect->file_flags(&pragma);
        /* Any schedule may come out as the static one, which needs no help from the runtime. */
        const int unwanted[] = {
            pragma_clause_has(&pragma, "default", "none") ? pragma_find(&pragma, "default") : 0,
            pragma_clause_has(&pragma, "schedule", "static") ? 0
                                                             : pragma_find(&pragma, "schedule")};
        for (gsize k = 0; k < G_N_ELEMENTS(unwanted); k++) {
            int at = unwanted[k];
            int end = at ? MIN(tokens_after_brackets(walk->tokens, at + 1), pragma.end) : 0;
            if (at)
                edits_remove(walk->edits, token_at(walk->tokens, at - is_at(walk, at - 1, ",")),
                             token_at(walk->tokens, end - 1));
        }
    }
}

static void walk_functions(Walk *walk)
{
    for (int i = 0; (guint)i < walk->tokens->len; i = tokens_after_brackets(walk->tokens, i)) {
        int body = tokens_after_brackets(walk->tokens, i);
        if (!is_at(walk, i, "(") || !is_at(walk, body, "{"))
            continue;
        statements_add_declared(walk->tokens, i + 1, body - 1, TRUE, walk->scope);
        walk_block(walk, body);
        g_ptr_array_set_size(walk->scope, 0);
    }
}

char *instrument_directives(const Dialect *dialect, const char *preprocessed)
{
    g_autoptr(GArray) tokens = statements_tokens(preprocessed);
    g_autoptr(Edits) edits = edits_new(preprocessed);
    g_autoptr(GPtrArray) scope = g_ptr_array_new();
    if (!tokens->len)
        return g_strdup(preprocessed);
    Walk walk = {dialect, tokens, edits, scope, NULL, 0, 0, 0};
    survey(&walk);
    g_string_printf(edits_before(edits, token_at(tokens, 0)),
                    "%s __attribute__((constructor)) static void emu_start(void) { "
                    "emu_describe_file(%d); }",
                    EXPANDED_TEXT_OF(INSTRUMENTATION), walk.file_flags);
    walk_functions(&walk);
    return edits_apply(edits);
}
