#include "report/style.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define USUAL_WIDTH 80
#define LEAST_WIDTH 40

Style style_for(FILE *stream)
{
    const char *no_colour = g_getenv("NO_COLOR");
    struct winsize size = {0};
    gboolean terminal = isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    gboolean sized = terminal && ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return (Style){terminal && !(no_colour && *no_colour),
                   sized ? CLAMP(size.ws_col, LEAST_WIDTH, USUAL_WIDTH) : USUAL_WIDTH};
}

Ink ink_of(Verdict verdict)
{
    if (verdict == VERDICT_PASSED || verdict == VERDICT_CLEAN)
        return INK_GREEN;
    return verdict_is_grade(verdict) && verdict != VERDICT_SLOW ? INK_RED : INK_YELLOW;
}

void style_append(GString *out, Style style, Ink ink, const char *text)
{
    if (style.colour)
        g_string_append_printf(out, "\033[%dm%s\033[0m", ink, text);
    else
        g_string_append(out, text);
}

char *style_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new("");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '\t')
            g_string_append(out, "    ");
        else if (letter != '\r')
            g_string_append_unichar(out,
                                    g_unichar_iscntrl(letter) && letter != '\n' ? '?' : letter);
    }
    return g_string_free(out, FALSE);
}

void style_paragraph(GString *out, Style style, const char *label, const char *text)
{
    g_autofree char *printable = style_printable(text);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(printable), "\n", -1);
    int indent = 2 + (int)strlen(label);
    g_string_append(out, "  ");
    if (*label)
        style_append(out, style, INK_BOLD, label);
    for (char **line = lines; *line; line++) {
        if (line != lines)
            g_string_append_printf(out, "\n%*s", indent, "");
        g_autoptr(Words) words = words_split(*line, " ");
        long column = indent;
        for (char **word = words->items; *word; word++) {
            long length = g_utf8_strlen(*word, -1);
            if (column > indent && column + 1 + length >= style.width) {
                g_string_append_printf(out, "\n%*s", indent, "");
                column = indent;
            }
            g_string_append_printf(out, "%s%s", column > indent ? " " : "", *word);
            column += length + (column > indent);
        }
    }
    g_string_append_c(out, '\n');
}

guint style_block(GString *out, Style style, const char *text, guint most)
{
    g_autofree char *printable = style_printable(text);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(printable), "\n", -1);
    guint count = g_strv_length(lines);
    guint shown = most ? MIN(count, most) : count;
    long room = style.width - 5;
    for (guint i = 0; i < shown; i++) {
        gboolean cut = most && g_utf8_strlen(lines[i], -1) > room;
        if (cut)
            *g_utf8_offset_to_pointer(lines[i], room - 3) = '\0';
        g_string_append_printf(out, "%s%s%s\n", *lines[i] ? "    " : "", lines[i],
                               cut ? "..." : "");
    }
    return count - shown;
}

void style_unbroken(GString *out, Style style, const char *label, const char *text)
{
    if (!text)
        return;
    g_autofree char *printable = style_printable(text);
    g_string_append(out, "  ");
    style_append(out, style, INK_BOLD, label);
    g_string_append_printf(out, "%s\n", printable);
}
