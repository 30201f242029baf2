/* Text for a terminal: colour where it is wanted, wrapping, and no control characters. */
#pragma once

#include "judge/record/record.h"

#include <stdio.h>

typedef struct {
    gboolean colour;
    int width;
} Style;

typedef enum { INK_BOLD = 1, INK_DIM = 2, INK_RED = 31, INK_GREEN = 32, INK_YELLOW = 33 } Ink;

/* Colour only on a terminal, and never with NO_COLOR. */
Style style_for(FILE *stream);

Ink ink_of(Verdict verdict);
void style_append(GString *out, Style style, Ink ink, const char *text);

/* Valid UTF-8 with tabs as spaces and other control characters as '?', so that a submission
 * cannot steer the terminal. Keeps line ends. */
char *style_printable(const char *text);

/* Appends "  LABEL text", wrapped under the text's first word. `label` may be "". */
void style_paragraph(GString *out, Style style, const char *label, const char *text);

/* The same on one line, however long, so that it can be pasted. Does nothing where `text` is NULL.
 */
void style_unbroken(GString *out, Style style, const char *label, const char *text);

/* Appends up to `most` lines as they are, indented and cut to the width; 0 for all of them, uncut.
 * Returns how many lines it left out. */
guint style_block(GString *out, Style style, const char *text, guint most);
