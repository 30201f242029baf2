#include "models/directives/statements.h"

#define DEEPEST_STATEMENT 200

GArray *statements_tokens(const char *preprocessed)
{
    GArray *tokens = tokens_read(preprocessed);
    guint kept = 0;
    gboolean is_marker = FALSE;
    guint directive = 0;
    for (guint i = 0; i < tokens->len; i++) {
        Token token = *token_at(tokens, (int)i);
        if (token.directive != directive)
            is_marker = token.directive && !token_is(token_at(tokens, (int)i + 1), "pragma");
        directive = token.directive;
        if (!is_marker)
            g_array_index(tokens, Token, kept++) = token;
    }
    return g_array_set_size(tokens, kept);
}

static gboolean is_at(const GArray *tokens, int index, const char *words)
{
    return token_is_one_of(token_at(tokens, index), words);
}

gboolean statements_is_pragma(const GArray *tokens, int index)
{
    return token_at(tokens, index)->directive && is_at(tokens, index, "#");
}

int statements_after_pragma(const GArray *tokens, int index)
{
    guint directive = token_at(tokens, index)->directive;
    while ((guint)index < tokens->len && token_at(tokens, index)->directive == directive)
        index++;
    return index;
}

static int after_next(const GArray *tokens, int index, const char *end)
{
    while ((guint)index < tokens->len && !is_at(tokens, index, end) && !is_at(tokens, index, "}")) {
        index = tokens_after_brackets(tokens, index);
        if (is_at(tokens, index, ":") && token_at(tokens, index)->start[1] == ':')
            index += 2;
    }
    return index + is_at(tokens, index, end);
}

int statements_after_condition(const GArray *tokens, int index)
{
    return tokens_after_brackets(tokens, index + 1 + is_at(tokens, index + 1, "constexpr"));
}

int statements_after_label(const GArray *tokens, int index)
{
    if (is_at(tokens, index, "try") && is_at(tokens, index + 1, "{"))
        return index + 1;
    gboolean is_label = token_is_word(token_at(tokens, index)) && is_at(tokens, index + 1, ":") &&
                        !is_at(tokens, index + 2, ":");
    return is_label || is_at(tokens, index, "case") ? after_next(tokens, index, ":") : index;
}

static int after(const GArray *tokens, int index, int depth)
{
    while ((guint)index < tokens->len && depth < DEEPEST_STATEMENT) {
        if (statements_is_pragma(tokens, index)) {
            index = statements_after_pragma(tokens, index);
        } else if (is_at(tokens, index, "for while switch catch")) {
            index = statements_after_condition(tokens, index);
        } else if (is_at(tokens, index, "if")) {
            index = after(tokens, statements_after_condition(tokens, index), depth + 1);
            if (!is_at(tokens, index, "else"))
                return index;
            index++;
        } else if (is_at(tokens, index, "do")) {
            return after_next(tokens, after(tokens, index + 1, depth + 1), ";");
        } else if (statements_after_label(tokens, index) > index) {
            index = statements_after_label(tokens, index);
        } else {
            break;
        }
    }
    return is_at(tokens, index, "{") ? tokens_after_brackets(tokens, index)
                                     : after_next(tokens, index, ";");
}

int statements_after(const GArray *tokens, int index)
{
    return after(tokens, index, 0);
}

static gboolean is_name(const GArray *tokens, int index)
{
    const Token *token = token_at(tokens, index);
    return token->length && token_is_word(token) && !g_ascii_isdigit(*token->start);
}

/* The index after a name such as `std::array<double, 3>`. */
static int after_qualified_name(const GArray *tokens, int index)
{
    int next = index + 1;
    while (is_at(tokens, next, ":") && is_at(tokens, next + 1, ":") && is_name(tokens, next + 2))
        next += 3;
    if (!is_at(tokens, next, "<"))
        return next;
    int end = next, depth = 0;
    do {
        depth += is_at(tokens, end, "<") - is_at(tokens, end, ">");
        end = tokens_after_brackets(tokens, end);
    } while (depth > 0 && (guint)end < tokens->len && !is_at(tokens, end, "; ) }"));
    return depth ? next : end;
}

/* Two names in a row, perhaps with stars between them, start no expression that is worth writing.
 */
static gboolean is_declaration(const GArray *tokens, int start)
{
    int next = after_qualified_name(tokens, start);
    while (is_at(tokens, next, "* &"))
        next++;
    return is_name(tokens, start) && is_name(tokens, next) &&
           !is_at(tokens, start,
                  "return goto sizeof typedef extern __extension__ asm __asm__ using delete throw "
                  "template friend");
}

void statements_add_declared(const GArray *tokens, int start, int end, gboolean are_parameters,
                             GPtrArray *names)
{
    if (!are_parameters && !is_declaration(tokens, start))
        return;
    gboolean in_initialiser = FALSE;
    for (int i = start + 1; i < end; i = tokens_after_brackets(tokens, i)) {
        gboolean ends_declarator = is_at(tokens, i + 1, are_parameters ? ", ) =" : "= , ; [ { :") &&
                                   !is_at(tokens, i + 2, ":");
        if (!in_initialiser && ends_declarator && is_name(tokens, i) &&
            !is_at(tokens, i - 1, "struct union enum class"))
            g_ptr_array_add(names, (gpointer)token_at(tokens, i));
        if (is_at(tokens, i, "= ,"))
            in_initialiser = is_at(tokens, i, "=");
    }
}

static gboolean steps_by_one(const GArray *tokens, int index)
{
    const Token *first = token_at(tokens, index);
    return token_is_one_of(first, "+ -") && first->start[1] == *first->start;
}

gboolean statements_is_assigned(const GArray *tokens, int index)
{
    if (!is_name(tokens, index) || is_at(tokens, index - 1, ".") ||
        (is_at(tokens, index - 2, ":") && is_at(tokens, index - 1, ":")) ||
        (is_at(tokens, index - 2, "-") && is_at(tokens, index - 1, ">")))
        return FALSE;
    int end = index + 1;
    while (is_at(tokens, end, "["))
        end = tokens_after_brackets(tokens, end);
    int sign = end;
    if (is_at(tokens, sign, "+ - * / % & | ^"))
        sign++;
    else if (is_at(tokens, sign, "< >") && is_at(tokens, sign + 1, "< >"))
        sign += 2;
    return (is_at(tokens, sign, "=") && !is_at(tokens, sign + 1, "=")) ||
           steps_by_one(tokens, end) || steps_by_one(tokens, index - 2);
}
