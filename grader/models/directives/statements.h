/*
 * As much of the grammar of C and C++ as it takes to place calls around directives: where
 * statements end, and which variables they declare and assign. It reads any tokens, and is right
 * for those that compile.
 */
#pragma once

#include "models/directives/pragma.h"

/* The tokens of preprocessed C, without its line markers. */
GArray *statements_tokens(const char *preprocessed);

gboolean statements_is_pragma(const GArray *tokens, int index);

/* Each returns the index after the pragma line, or the statement, that starts at `index`. A pragma
 * belongs to the statement after it. */
int statements_after_pragma(const GArray *tokens, int index);
int statements_after(const GArray *tokens, int index);

/* The index after the parentheses of the `if`, `while` or the like at `index`. */
int statements_after_condition(const GArray *tokens, int index);

/* The index after a label, a case or a `try` that starts at `index`; or `index`. */
int statements_after_label(const GArray *tokens, int index);

/* Adds the Token of each variable that is declared between `start` and `end`, which hold one simple
 * statement or, if `are_parameters`, a function's parameters. In doubt it leaves one out. */
void statements_add_declared(const GArray *tokens, int start, int end, gboolean are_parameters,
                             GPtrArray *names);

/* Whether the word at `index` is a variable that is assigned there, or whose element is. In doubt
 * it says so. */
gboolean statements_is_assigned(const GArray *tokens, int index);
