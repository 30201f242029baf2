#include "models/directives/pragma.h"

#include <stdlib.h>
#include <string.h>

gboolean token_is_one_of(const Token *token, const char *words)
{
    while (*words) {
        gsize length = strcspn(words, " ");
        if (length == token->length && memcmp(words, token->start, length) == 0)
            return TRUE;
        words += length + (words[length] == ' ');
    }
    return FALSE;
}

int tokens_after_brackets(const GArray *tokens, int open)
{
    int index = open, depth = 0;
    do {
        const Token *token = token_at(tokens, index++);
        depth += token_is_one_of(token, "( [ {") - token_is_one_of(token, ") ] }");
    } while (depth > 0 && (guint)index < tokens->len);
    return index;
}

static int find_from(const Pragma *pragma, int start, const char *words)
{
    for (int i = start; i < pragma->end; i = tokens_after_brackets(pragma->tokens, i))
        if (token_is_one_of(token_at(pragma->tokens, i), words))
            return i;
    return 0;
}

int pragma_find(const Pragma *pragma, const char *words)
{
    return find_from(pragma, pragma->start, words);
}

int pragma_find_after(const Pragma *pragma, int found, const char *words)
{
    return find_from(pragma, found + 1, words);
}

gboolean pragma_starts_with(const Pragma *pragma, const char *words)
{
    return pragma_find(pragma, words) == pragma->start;
}

gboolean pragma_clause_has(const Pragma *pragma, const char *clauses, const char *word)
{
    for (int at = pragma_find(pragma, clauses); at; at = find_from(pragma, at + 1, clauses)) {
        int end = MIN(tokens_after_brackets(pragma->tokens, at + 1), pragma->end);
        for (int i = at + 2; i < end; i++)
            if (token_is(token_at(pragma->tokens, i), word))
                return TRUE;
    }
    return FALSE;
}

Words *pragma_whole_variables(const Pragma *pragma, int clause)
{
    const GArray *tokens = pragma->tokens;
    Words *names = words_new();
    int end = MIN(tokens_after_brackets(tokens, clause + 1), pragma->end);
    for (int i = clause + 2; i < end; i = tokens_after_brackets(tokens, i)) {
        const Token *token = token_at(tokens, i);
        if (token_is_word(token) && token_is_one_of(token - 1, "( , :") &&
            !token_is(token - 2, ":") && token_is_one_of(token_at(tokens, i + 1), ", )"))
            words_addf(names, "%.*s", (int)token->length, token->start);
    }
    return names;
}

guint pragma_loops(const Pragma *pragma)
{
    int at = pragma_find(pragma, "collapse tile");
    if (!at)
        return 1;
    gboolean is_tile = token_is(token_at(pragma->tokens, at), "tile");
    int end = MIN(tokens_after_brackets(pragma->tokens, at + 1), pragma->end);
    guint loops = 1;
    for (int i = at + 2; i < end; i++) {
        const Token *token = token_at(pragma->tokens, i);
        if (is_tile)
            loops += token_is(token, ",");
        else if (g_ascii_isdigit(*token->start))
            return MAX((guint)strtoul(token->start, NULL, 0), 1);
    }
    return loops;
}
