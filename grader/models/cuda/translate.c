/* The pieces of CUDA that no macro can hide. See harness/emulator/include/emu/launch.h. */
#include "languages/tokens.h"
#include "models/cuda/emulator.h"

#include <string.h>

/* No launch or declaration is longer; the bound keeps the time linear on any input. */
#define REACH 400

typedef struct {
    const char *before, *instead, *after;
} Edit;

/* The tokens round one token that belong with it: those of its directive, or of none. */
typedef struct {
    const GArray *tokens;
    Edit *edits; /* one for each token */
    int centre;
} View;

static const Token *at(const View *view, int index)
{
    const Token *token = token_at(view->tokens, index);
    gboolean belongs = ABS(index - view->centre) <= REACH &&
                       token->directive == token_at(view->tokens, view->centre)->directive;
    return belongs ? token : token_at(view->tokens, -1);
}

static gboolean is(const View *view, int index, const char *text)
{
    return token_is(at(view, index), text);
}

static gboolean is_among(const View *view, int index, const char *characters)
{
    const Token *token = at(view, index);
    return token->length == 1 && strchr(characters, *token->start);
}

/* Whether punctuation spelt `text` starts at `index`. */
static gboolean spells(const View *view, int index, const char *text)
{
    for (; *text; text++)
        if (!is(view, index++, (char[]){*text, 0}))
            return FALSE;
    return TRUE;
}

static gboolean is_name(const View *view, int index)
{
    static const char *const keywords[] = {"if",     "else",   "for",      "while",    "do",
                                           "switch", "return", "operator", "constexpr"};
    for (gsize i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (is(view, index, keywords[i]))
            return FALSE;
    gboolean is_being_defined = is(view, index - 1, "define") && is(view, index - 2, "#");
    return token_is_word(at(view, index)) && !is_being_defined;
}

/* The bracket that `closer` closes, or -1. Angle brackets count only outside the others. */
static int opener_of(const View *view, int closer)
{
    int depth = 0, angles = 0;
    for (int i = closer; at(view, i)->length && !is(view, i, ";"); i--) {
        depth += is_among(view, i, ")]}") - is_among(view, i, "([{");
        if (depth == 0)
            angles += is(view, i, ">") - is(view, i, "<");
        if (depth < 0)
            return -1;
        if (depth == 0 && angles == 0)
            return i;
    }
    return -1;
}

/* Where an expression such as `ns::kernel<float, 4>` or `table[i]` that ends at `last` starts. */
static int kernel_start(const View *view, int last)
{
    for (int i = last;;) {
        if (is_among(view, i, ">])")) {
            int opener = opener_of(view, i);
            if (opener < 0)
                return -1;
            if (is(view, i, ")") && !is_name(view, opener - 1))
                return opener;
            i = opener - 1;
        } else if (!is_name(view, i)) {
            return -1;
        } else if (spells(view, i - 2, "::") && !is_name(view, i - 3) && !is(view, i - 3, ">")) {
            return i - 2;
        } else if (spells(view, i - 2, "::") || spells(view, i - 2, "->") ||
                   spells(view, i - 2, "##")) {
            i -= 3;
        } else if (is(view, i - 1, ".")) {
            i -= 2;
        } else {
            return i;
        }
    }
}

/* The last three of a run of `>`, so that a template may end the configuration; or -1. */
static int configuration_end(const View *view, int first)
{
    gboolean in_directive = at(view, view->centre)->directive != 0;
    int depth = 0;
    for (int i = first; i < first + REACH && depth >= 0 && !is(view, i, ";"); i++) {
        if (in_directive && !at(view, i)->length)
            break;
        depth += is_among(view, i, "([{") - is_among(view, i, ")]}");
        if (depth == 0 && spells(view, i, ">>>") && !is(view, i + 3, ">"))
            return is(view, i + 3, ";") ? -1 : i;
    }
    return -1;
}

static void replace_chevrons(const View *view, int first, const char *text)
{
    for (int i = 0; i < 3; i++)
        view->edits[first + i].instead = i == 0 ? text : "";
}

static gboolean translate_launch(const View *view, GError **error)
{
    int chevrons = view->centre;
    if (is(view, chevrons - 1, "operator"))
        return TRUE;
    int start = kernel_start(view, chevrons - 1);
    int end = configuration_end(view, chevrons + 3);
    if (end < 0)
        return TRUE;
    if (start < 0)
        return !at(view, chevrons)->directive ||
               fail(error, ERROR_UNAVAILABLE,
                    "the emulator lacks a way to read <<<>>> in a macro that does not also hold "
                    "the kernel's name. Write them together, or check this on a GPU.");
    view->edits[start].before = " __emu_launch(";
    replace_chevrons(view, chevrons, ")(");
    replace_chevrons(view, end, ")");
    return TRUE;
}

static gboolean ends_declaration(const View *view, int index)
{
    return !at(view, index)->length || is_among(view, index, ";{}");
}

static void translate_shared(const View *view)
{
    int first = view->centre, external = -1;
    while (!ends_declaration(view, first - 1))
        first--;
    for (int i = first; !ends_declaration(view, i); i++) {
        if (is(view, i, "extern"))
            external = i;
        /* The standard form may not stand among the words that __shared__ becomes. */
        if (is(view, i, "alignas"))
            view->edits[i].instead = "__align__";
    }
    if (external < 0)
        return;
    int depth = 0;
    for (int i = MAX(external, view->centre); !ends_declaration(view, i); i++) {
        depth += is_among(view, i, "([") - is_among(view, i, ")]");
        if (depth > 0)
            continue;
        if (token_is_word(at(view, i)) && is(view, i + 1, "[")) {
            view->edits[i] = (Edit){"(&", NULL, ")"};
            view->edits[external].instead = "";
            view->edits[view->centre].instead = "__device__";
        }
        if (is(view, i, "]") && (is(view, i + 1, ",") || ends_declaration(view, i + 1)))
            view->edits[i].after = " = __emu::DynamicShared()";
    }
}

/* `#include <cub/cub.cuh>` becomes `#include <emu/absent.h>`. */
static void translate_include(const View *view, gboolean is_program)
{
    int first = view->centre + 1;
    if (!cuda_absent_header(at(view, first)->start))
        return;
    const char *instead = is_program ? cuda_program_header(at(view, first)->start) : ABSENT_HEADER;
    for (int i = first; instead && at(view, i)->length; i++)
        view->edits[i].instead = i == first ? instead : "";
}

/* Takes `(void *)` or `reinterpret_cast<void *>` off the kernel that a launch function is given. */
static void translate_launch_function(const View *view)
{
    int first = view->centre + 2;
    int opener = first + is(view, first, "reinterpret_cast");
    int type = opener + 1 + is(view, opener + 1, "const");
    if (is(view, first - 1, "(") && is_among(view, opener, "(<") && is(view, type, "void") &&
        is(view, type + 1, "*") && is_among(view, type + 2, ")>"))
        for (int i = first; i <= type + 2; i++)
            view->edits[i].instead = "";
}

/* Where a token stands among the file's functions. */
typedef struct {
    int depth; /* of braces, without those of namespaces and extern "C" */
    gboolean in_kernel;
} Scope;

static void follow_scope(const View *view, Scope *scope)
{
    int i = view->centre;
    if (at(view, i)->directive)
        return;
    gboolean opens_namespace =
        scope->depth == 0 &&
        (is(view, i - 1, "namespace") || is(view, i - 2, "namespace") || is(view, i - 2, "extern"));
    if (is(view, i, "{") && !opens_namespace)
        scope->depth++;
    if (is(view, i, "}") && scope->depth > 0)
        scope->depth--;
    if (scope->depth == 0 && (is(view, i, "__global__") || is_among(view, i, ";}")))
        scope->in_kernel = is(view, i, "__global__");
}

/* Marks each early return, which a barrier need not wait for. */
static void translate_return(const View *view, const Scope *scope)
{
    int i = view->centre;
    gboolean is_last = !at(view, i)->directive && scope->depth == 1 &&
                       is_among(view, i - 1, ";{}") && spells(view, i + 1, ";}");
    if (!is_last && (scope->in_kernel || ends_declaration(view, i + 1)) && !is(view, i + 1, "{"))
        view->edits[i].before = "for (__emu_leave();;) ";
}

static char *apply(const char *source, const GArray *tokens, const Edit *edits)
{
    GString *text = g_string_new("");
    const char *copied = source;
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = token_at(tokens, (int)i);
        g_string_append_len(text, copied, token->start - copied);
        g_string_append(text, edits[i].before ? edits[i].before : "");
        if (edits[i].instead)
            g_string_append(text, edits[i].instead);
        else
            g_string_append_len(text, token->start, (gssize)token->length);
        g_string_append(text, edits[i].after ? edits[i].after : "");
        copied = token->start + token->length;
    }
    return g_string_free(g_string_append(text, copied), FALSE);
}

static char *translate(const char *source, gboolean is_program, GError **error)
{
    g_autoptr(GArray) tokens = tokens_read(source);
    g_autofree Edit *edits = g_new0(Edit, tokens->len + 1);
    Scope scope = {0};
    for (View view = {tokens, edits, 0}; view.centre < (int)tokens->len; view.centre++) {
        /* The emulator would take such a variable for a __shared__ one. */
        if (is(&view, view.centre, "thread_local") || is(&view, view.centre, "__thread")) {
            fail(error, ERROR_UNAVAILABLE,
                 "the emulator lacks thread_local variables. Check this on a GPU.");
            return NULL;
        }
        if (is(&view, view.centre, "include") && is(&view, view.centre - 1, "#"))
            translate_include(&view, is_program);
        if (is(&view, view.centre, "cudaLaunchKernel") ||
            is(&view, view.centre, "cudaLaunchCooperativeKernel"))
            translate_launch_function(&view);
        follow_scope(&view, &scope);
        if (is(&view, view.centre, "return"))
            translate_return(&view, &scope);
        if (is(&view, view.centre, "__shared__"))
            translate_shared(&view);
        if (spells(&view, view.centre, "<<<") && !is(&view, view.centre - 1, "<") &&
            !translate_launch(&view, error))
            return NULL;
    }
    return apply(source, tokens, edits);
}

char *cuda_translate(const char *source, GError **error)
{
    return translate(source, FALSE, error);
}

char *cuda_translate_program(const char *source, GError **error)
{
    return translate(source, TRUE, error);
}
