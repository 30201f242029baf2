#include "wrapper/bundle.h"

#include "base/files.h"
#include "base/kit.h"
#include "models/mixture.h"

#include <string.h>

/* The executables must agree with speedlab on the layout of the evidence. */
#define FORMAT "speedlab " SPEEDLAB_VERSION " bundle %zu %zu\n"

/* The model, flags, libraries, sources (name, shown name, text, flags) and kept files. */
#define CONTENTS "(ayaayaaya(ayayayaay)a(ayay))"

static char *format_line(void)
{
    return g_strdup_printf("# " FORMAT, sizeof(SlStatus), sizeof(SlProgramOptions));
}

static GVariant *pack_words(const Words *words)
{
    return g_variant_new_bytestring_array(words ? (const char *const *)words->items : NULL,
                                          words ? words->count : 0);
}

static GVariant *pack_bytes(const char *bytes, gsize length)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, length, 1);
}

static GVariant *pack_sources(const Sources *sources)
{
    GVariantBuilder files;
    g_variant_builder_init(&files, G_VARIANT_TYPE("a(ayayayaay)"));
    for (const SourceFile *file = sources->files; file < sources->files + sources->count; file++)
        g_variant_builder_add(&files, "(^ay^ay@ay@aay)", file->name, file->shown,
                              pack_bytes(file->text, file->length), pack_words(file->flags));
    return g_variant_builder_end(&files);
}

static GVariant *pack_folder(const char *folder)
{
    GVariantBuilder files;
    g_variant_builder_init(&files, G_VARIANT_TYPE("a(ayay)"));
    g_auto(GStrv) names = folder_names(folder);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        gsize length = 0;
        g_autofree char *bytes = file_read(path, &length, NULL);
        g_variant_builder_add(&files, "(^ay@ay)", *name, pack_bytes(bytes, length));
    }
    return g_variant_builder_end(&files);
}

/* One that only stands in, or that does not build, is left to the run, which says why. */
static gboolean keep_builds(const Trial *trial, const char *folder, GError **error)
{
    const GPtrArray *checks = trial->toolchain->checks;
    for (guint i = 0; i < checks->len; i++) {
        const Recipe *recipe = checks->pdata[i];
        g_autoptr(Build) build =
            recipe->compile->count && !recipe->stands_in
                ? builder_build(trial->builder, recipe, trial->sources, NULL, NULL)
                : NULL;
        if (build && build->result == BUILT && !build_keep(build, recipe, folder, error))
            return FALSE;
    }
    return build_keep(trial->build, trial->toolchain->main, folder, error);
}

gboolean bundle_write(const char *path, const Program *program, const Trial *trial, GError **error)
{
    g_autofree char *folder = scratch_folder(trial->scratch, error);
    if (!folder || !keep_builds(trial, folder, error))
        return FALSE;
    g_autoptr(GVariant) contents = g_variant_ref_sink(g_variant_new(
        "(^ay@aay@aay@a(ayayayaay)@a(ayay))", program->model, pack_words(program->task->flags),
        pack_words(program->task->libraries), pack_sources(program->sources), pack_folder(folder)));
    g_autofree char *speedlab = kit_program("speedlab");
    g_autofree char *quoted = g_shell_quote(speedlab);
    g_autofree char *format = format_line();
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "#!/bin/sh\nexec %s " BUNDLE_OPTION " \"$0\" \"$@\"\n%s", quoted, format);
    g_string_append_len(text, g_variant_get_data(contents), (gssize)g_variant_get_size(contents));
    return file_write_mode(path, text->str, (gssize)text->len, 0777, error);
}

static Words *unpack_words(Words *words, GVariant *packed)
{
    g_autofree const char **items = g_variant_get_bytestring_array(packed, NULL);
    words_append(words, items);
    g_variant_unref(packed);
    return words;
}

static Sources *unpack_sources(GVariantIter *files)
{
    Sources *sources = sources_new();
    const char *name, *shown;
    GVariant *text, *flags;
    while (g_variant_iter_next(files, "(^&ay^&ay@ay@aay)", &name, &shown, &text, &flags)) {
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(text);
        sources_add(sources, name, shown, bytes);
        sources->files[sources->count - 1].flags = unpack_words(words_new(), flags);
        g_variant_unref(text);
    }
    return sources;
}

static gboolean unpack_folder(GVariantIter *files, const char *folder, GError **error)
{
    const char *name;
    GVariant *packed;
    while (g_variant_iter_next(files, "(^&ay@ay)", &name, &packed)) {
        g_autoptr(GVariant) bytes = packed;
        g_autofree char *base = g_path_get_basename(name);
        g_autofree char *path = g_build_filename(folder, base, NULL);
        if (!file_write_mode(path, g_variant_get_data(bytes) ?: "",
                             (gssize)g_variant_get_size(bytes), 0700, error))
            return FALSE;
    }
    return TRUE;
}

static GVariant *read_contents(const char *path, GError **error)
{
    gsize length;
    g_autofree char *text = file_read(path, &length, error);
    g_autofree char *format = format_line();
    const char *start = text ? strstr(text, format) : NULL;
    if (!text)
        return NULL;
    start = start ? start + strlen(format) : text + length;
    g_autoptr(GBytes) bytes = g_bytes_new(start, (gsize)(text + length - start));
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(CONTENTS), bytes, FALSE));
}

Program *bundle_read(const char *path, const Scratch *scratch, GError **error)
{
    g_autoptr(GVariant) contents = read_contents(path, error);
    if (!contents)
        return NULL;
    const char *model;
    GVariant *packed_flags, *packed_libraries;
    g_autoptr(GVariantIter) files = NULL;
    g_autoptr(GVariantIter) kept = NULL;
    g_variant_get(contents, "(^&ay@aay@aaya(ayayayaay)a(ayay))", &model, &packed_flags,
                  &packed_libraries, &files, &kept);
    g_autoptr(Words) flags = unpack_words(words_new(), packed_flags);
    g_autoptr(Words) libraries = unpack_words(words_new(), packed_libraries);
    g_autoptr(Sources) sources = unpack_sources(files);
    Mixture mixture;
    if (!sources->count || !language_of(sources->files[0].name) ||
        !mixture_read(model, &mixture, NULL)) {
        fail(error, ERROR_USAGE,
             "cannot run %s: it is damaged, or another version of speedlab built it. Build it "
             "again.",
             path);
        return NULL;
    }
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(Program) program =
        program_of_sources(name, g_steal_pointer(&sources), mixture, flags, libraries);
    program->task->builds = scratch_folder(scratch, error);
    return program->task->builds && unpack_folder(kept, program->task->builds, error)
               ? g_steal_pointer(&program)
               : NULL;
}
