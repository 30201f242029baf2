/* The words and clauses of one #pragma line, after the preprocessor. */
#pragma once

#include "base/words.h"
#include "languages/tokens.h"

typedef struct {
    const GArray *tokens;
    int start, end; /* its tokens after the sentinel */
} Pragma;

/* The index of the first of `words`, which are separated by spaces, that stands outside every
 * parenthesis; or 0. */
int pragma_find(const Pragma *pragma, const char *words);
int pragma_find_after(const Pragma *pragma, int found, const char *words);

gboolean pragma_starts_with(const Pragma *pragma, const char *words);

/* Whether `word` stands anywhere inside the parentheses of one of `clauses`. */
gboolean pragma_clause_has(const Pragma *pragma, const char *clauses, const char *word);

/* The variables that the clause at `clause` lists by their bare names. */
Words *pragma_whole_variables(const Pragma *pragma, int clause);

/* How many nested loops its collapse or tile clause joins; 1 where it has neither. */
guint pragma_loops(const Pragma *pragma);

gboolean token_is_one_of(const Token *token, const char *words);

/* The index after the bracket that closes the one at `open`. */
int tokens_after_brackets(const GArray *tokens, int open);
