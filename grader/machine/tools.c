#include "machine/tools.h"

#include "base/files.h"
#include "base/text.h"
#include "build/cache.h"
#include "course/kit.h"
#include "run/process.h"
#include "run/scratch.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

static const char *chosen_by(const char *variable)
{
    const char *chosen = variable ? g_getenv(variable) : NULL;
    return chosen && *chosen ? chosen : NULL;
}

char *tool_find(const char *variable, const char *names)
{
    const char *chosen = chosen_by(variable);
    g_autoptr(Words) candidates = chosen ? words_of(chosen) : words_split(names, " ");
    for (char **name = candidates->items; *name; name++) {
        g_autofree char *path = g_find_program_in_path(*name);
        if (path)
            return g_canonicalize_filename(path, NULL);
    }
    return NULL;
}

char *tool_require(const char *variable, const char *names, const char *package, GError **error)
{
    char *path = tool_find(variable, names);
    g_autoptr(Words) candidates = words_split(names, " ");
    if (!path && chosen_by(variable))
        fail(error, ERROR_UNAVAILABLE, "cannot find %s, which %s names. Correct or unset it.",
             chosen_by(variable), variable);
    else if (!path)
        fail(error, ERROR_UNAVAILABLE,
             "cannot find %s on PATH. Install %s, or load its module on a cluster.",
             candidates->items[0], package);
    return path;
}

char *tool_c_compiler(GError **error)
{
    return tool_require("SPEEDLAB_CC", "gcc cc clang", "a C compiler (the package gcc)", error);
}

char *tool_identity(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    GStatBuf status = {0};
    g_stat(path, &status);
    return g_strdup_printf("%s %s %ld %ld", path, real ? real : "", (long)status.st_size,
                           (long)status.st_mtime);
}

char *tool_version_text(const char *path, GError **error)
{
    g_autoptr(Words) argv = words_of(path, "--version");
    g_autofree char *cached = cache_entry(argv, NULL, "version");
    char *text = file_read(cached, NULL, NULL);
    if (text)
        return text;
    text = process_output(&(Command){.argv = argv}, "ask a tool's version", error);
    if (text)
        file_write(cached, text, -1, NULL);
    return text;
}

char *tool_title(const char *path, GError **error)
{
    g_autofree char *text = tool_version_text(path, error);
    if (!text)
        return NULL;
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *version =
        text_match(text, "[ V](\\d+\\.\\d+[.\\d]*)(?![,.\\d])(?![^(\n]*\\))", 1);
    return g_strjoin(" ", name, version, NULL);
}

static gboolean succeeds(const Words *argv, const char *folder, const Words *environment)
{
    g_autoptr(Finished) finished =
        process_run(&(Command){.argv = argv, .folder = folder, .environment = environment}, NULL);
    return finished && finished_well(finished);
}

gboolean tool_probe(const Words *compile, const char *name, const Words *environment)
{
    g_autofree char *probes = kit_path("grader/harness/probes");
    g_autofree char *source = g_build_filename(probes, name, NULL);
    g_autoptr(Words) argv = words_add(words_copy(compile), source, "-o", "probe");
    g_autofree char *cached = cache_entry(argv, environment, "works");
    if (is_file(cached))
        return TRUE;
    g_autoptr(Scratch) scratch = scratch_new(NULL);
    g_autoptr(Words) run = words_of("./probe");
    gboolean works = scratch && succeeds(argv, scratch->path, NULL) &&
                     (!environment || succeeds(run, scratch->path, environment));
    if (works)
        file_write(cached, "", 0, NULL);
    return works;
}

gboolean tool_is_gcc(const char *path)
{
    g_autofree char *text = tool_version_text(path, NULL);
    return text && strstr(text, "Free Software Foundation");
}

Words *tool_for_host(const char *compiler)
{
    return words_of(compiler, tool_is_gcc(compiler) ? "-foffload=disable" : NULL);
}

const char *tool_known_flag(const char *compiler, const char *flag)
{
    g_autoptr(Words) compile = words_of(compiler, flag);
    return tool_probe(compile, "empty.c", NULL) ? flag : NULL;
}
