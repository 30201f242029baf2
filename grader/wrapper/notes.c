/* A note is one line of text in a section of its own. Linkers join such sections, and ar keeps
 * them, so a search of any product's bytes finds the notes of all that went into it. */
#include "base/files.h"
#include "base/tools.h"
#include "machine/binutils.h"
#include "run/process.h"
#include "run/scratch.h"
#include "wrapper/wrapper.h"

#include <string.h>

#define MARK "speedlab-note-1 "

enum { FOLDER_WORD, SOURCE_WORD, FIRST_OPTION_WORD };

char *note_of(const WrapperCall *call, const char *source)
{
    g_autoptr(Words) words = words_extend(words_of(call->folder, source), call->options);
    g_autoptr(Words) escaped = words_new();
    for (char **word = words->items; *word; word++) {
        g_autofree char *plain = g_uri_escape_string(*word, "/=", FALSE);
        words_add(escaped, plain);
    }
    return words_join(escaped, " ");
}

static Words *words_of_note(const char *note)
{
    g_auto(GStrv) escaped = g_strsplit(note, " ", -1);
    Words *words = words_new();
    for (char **word = escaped; *word; word++) {
        g_autofree char *plain = g_uri_unescape_string(*word, NULL);
        words_add(words, plain);
    }
    return words;
}

gboolean note_attach(const char *note, const char *object, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (!scratch)
        return FALSE;
    g_autofree char *path = g_build_filename(scratch->path, "note", NULL);
    g_autofree char *text = g_strconcat(MARK, note, "\n", NULL);
    g_autofree char *absolute = g_canonicalize_filename(object, NULL);
    g_autoptr(Words) argv = binutils_newest(
        words_add(words_addf(words_of("objcopy"), "--add-section=.speedlab=%s", path), absolute));
    g_autofree char *log =
        file_write(path, text, -1, error)
            ? process_output(&(Command){.argv = argv}, "mark an object file", error)
            : NULL;
    return log != NULL;
}

gboolean notes_read(const char *path, Words *notes)
{
    g_autoptr(GMappedFile) file = is_file(path) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    const char *at = file ? g_mapped_file_get_contents(file) : NULL;
    if (!at)
        return FALSE;
    const char *end = at + g_mapped_file_get_length(file), *stop;
    gboolean has_any = FALSE;
    while ((at = memmem(at, (gsize)(end - at), MARK "/", strlen(MARK "/"))) &&
           (stop = memchr(at, '\n', (gsize)(end - at)))) {
        g_autofree char *note = g_strndup(at + strlen(MARK), (gsize)(stop - at) - strlen(MARK));
        g_autoptr(Words) words = words_of_note(note);
        gboolean is_whole = words->count > SOURCE_WORD && language_of(words->items[SOURCE_WORD]);
        if (is_whole && notes && !words_contain(notes, note))
            words_add(notes, note);
        has_any |= is_whole;
        at = stop;
    }
    return has_any;
}

gboolean notes_name_cuda(const Words *notes)
{
    for (char **note = notes->items; *note; note++) {
        g_autoptr(Words) words = words_of_note(*note);
        if (language_of(words->items[SOURCE_WORD]) == &cuda_language)
            return TRUE;
    }
    return FALSE;
}

Program *notes_open_program(const Words *notes, const Words *objects, const Words *libraries,
                            GError **error)
{
    MakePlan *plan = make_plan_new();
    for (char **note = notes->items; *note; note++) {
        g_autoptr(Words) words = words_of_note(*note);
        make_plan_add_file(plan, words->items[SOURCE_WORD],
                           (const char *const *)words->items + FIRST_OPTION_WORD,
                           words->items[FOLDER_WORD]);
    }
    make_plan_link_all(plan, libraries);
    return program_open_plan(plan, objects, error);
}
