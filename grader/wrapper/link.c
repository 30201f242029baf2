/* Finds the notes of all that a link would take, and builds the bundle from their sources. */
#include "base/files.h"
#include "machine/binutils.h"
#include "program/build.h"
#include "wrapper/bundle.h"
#include "wrapper/wrapper.h"

#include <string.h>

/* Where CMake, Autoconf and Meson try the compiler out. They read what the real one makes. */
#define PROBES                                                                                     \
    "/CMakeFiles/(CMakeTmp|CMakeScratch|FortranCInterface|[\\d.]+/CompilerId)|/meson-private/|/"   \
    "conftest\\b"

/* Each recipe links its own. */
#define RUNTIME_LIBRARY                                                                            \
    "^(-l|.*/"                                                                                     \
    "lib)(cuda\\w*|cublas\\w*|culibos|nvToolsExt|i?omp5?|gomp|pthread)(\\.(a|so[\\d.]*))?$"

typedef struct {
    Words *notes;
    Words *noted;     /* objects and archives */
    Words *objects;   /* with no notes */
    Words *libraries; /* for the linker */
} Parts;

static void parts_clear(Parts *parts)
{
    words_free(parts->notes);
    words_free(parts->noted);
    words_free(parts->objects);
    words_free(parts->libraries);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

static gboolean matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* The file that -lNAME means, if it is in a folder of -L; or NULL. */
static char *find_library(const Words *flags, const char *name)
{
    for (char **flag = flags->items; *flag; flag++) {
        for (int is_shared = 1; is_shared >= 0 && g_str_has_prefix(*flag, "-L"); is_shared--) {
            g_autofree char *path =
                g_strdup_printf("%s/lib%s.%s", *flag + 2, name, is_shared ? "so" : "a");
            if (is_file(path))
                return g_steal_pointer(&path);
        }
    }
    return NULL;
}

/* `word` is what names the file for the linker. */
static void take_file(Parts *parts, const char *path, const char *word)
{
    gboolean is_shared = matches("\\.so[\\d.]*$", path), is_archive = g_str_has_suffix(path, ".a");
    gboolean has_notes = notes_read(path, is_shared ? parts->notes : NULL);
    if (has_notes && !is_shared)
        words_add(parts->noted, path);
    /* An archive may also have members with no notes. */
    if (is_archive || (is_shared && !has_notes))
        words_add(parts->libraries, word);
    else if (!has_notes)
        words_add(parts->objects, path);
}

static gboolean take_inputs(Parts *parts, const WrapperCall *call, GError **error)
{
    g_autoptr(Flags) flags = flags_new();
    g_autoptr(Words) none = words_new();
    flags_add(flags, (const char *const *)call->options->items, call->folder, KEEP_MEANING, none,
              NULL);
    for (char **input = call->inputs->items; *input; input++) {
        if (!is_file(*input))
            return fail(error, ERROR_USAGE, "cannot link %s: there is no such file.", *input);
        if (!matches(RUNTIME_LIBRARY, *input))
            take_file(parts, *input, *input);
    }
    for (char **flag = flags->link->items; *flag; flag++) {
        g_autofree char *path =
            g_str_has_prefix(*flag, "-l") ? find_library(flags->link, *flag + 2) : NULL;
        if (matches(RUNTIME_LIBRARY, *flag))
            continue;
        if (path)
            take_file(parts, path, *flag);
        else
            words_add(parts->libraries, *flag);
    }
    for (char **option = call->options->items; *option; option++)
        words_add(parts->libraries, g_str_has_prefix(*option, "-Wl,-rpath,") ? *option : NULL);
    return TRUE;
}

/* The linker knows which members of the archives are needed. A source that this call compiles has
 * no object to tell it, so then all members count. */
static gboolean take_needed_notes(Parts *parts, const WrapperCall *call, GError **error)
{
    g_autoptr(Words) archives = words_of("*.a");
    if (!words_first_match(parts->noted, archives) || call->sources->count) {
        for (char **path = parts->noted->items; *path; path++)
            notes_read(*path, parts->notes);
        return TRUE;
    }
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (!scratch)
        return FALSE;
    g_autofree char *merged = g_build_filename(scratch->path, "merged.o", NULL);
    g_autoptr(Words) argv = binutils_newest(
        words_of("ld", "-r", "-z", "muldefs", "-u", "main", "-o", merged, "--start-group"));
    words_add(words_extend(words_extend(argv, parts->objects), parts->noted), "--end-group");
    g_autofree char *log = process_output(&(Command){.argv = argv}, "link the objects", error);
    notes_read(merged, parts->notes);
    return log != NULL;
}

static gboolean build_bundle(const Parts *parts, const char *path, GError **error)
{
    g_autoptr(Program) program =
        notes_open_program(parts->notes, parts->objects, parts->libraries, error);
    if (!program)
        return FALSE;
    g_free(program->name);
    program->name = g_path_get_basename(path);
    g_autoptr(Machine) machine = wrapper_machine();
    g_autoptr(Trial) trial = program_build(&(Context){machine, 0, NULL}, program, NULL, error);
    return trial && bundle_write(path, program, trial, error);
}

int wrapper_link(const WrapperCall *call, GString *output, GString *messages, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(call->output ?: "a.out", call->folder);
    /* Emulated code needs no link for the device, so that gives an empty object. */
    if (wrapper_call_has(call, "-dlink --device-link")) {
        g_autoptr(Words) empty =
            words_of("-c", "-x", "c", "/dev/null", "-o", call->output ?: "a_dlink.o");
        return wrapper_pass_on(&c_language, empty, output, messages, error);
    }
    g_auto(Parts) parts = {words_new(), words_new(), words_new(), words_new()};
    for (char **source = call->sources->items; *source; source++) {
        g_autofree char *note = note_of(call, *source);
        words_add(parts.notes, note);
    }
    if (!take_inputs(&parts, call, error) || !take_needed_notes(&parts, call, error))
        return 1;
    gboolean is_probe = matches(PROBES, path) && !notes_name_cuda(parts.notes);
    if (is_probe || wrapper_call_has(call, "-shared --shared -r")) {
        g_autoptr(Words) arguments = words_new();
        for (char **word = call->arguments->items; *word; word++)
            words_add(arguments,
                      matches(RUNTIME_LIBRARY, *word) && strstr(*word, "cu") ? NULL : *word);
        return wrapper_pass_on(call->language, arguments, output, messages, error);
    }
    if (!parts.notes->count)
        return !fail(error, ERROR_USAGE,
                     "cannot check %s: none of its objects was compiled by a wrapper. Remove them, "
                     "as with `make clean`, and build again.",
                     call->output ?: "a.out");
    for (char **object = parts.objects->items; *object; object++)
        if (!strstr(*object, "link.o"))
            g_string_append_printf(
                messages,
                "speedlab: %s was not compiled by a wrapper, so its code is not checked.\n",
                *object);
    return !build_bundle(&parts, path, error);
}
