/* Reads a wrapper's command line. */
#include "base/files.h"
#include "models/cuda/emulator.h"
#include "wrapper/wrapper.h"

#include <string.h>

#define MOST_NESTED_FILES 8

#define TAKES_NEXT_WORD "^-([DUILlJxzuT]|M[FTQ]|isystem|iquote|idirafter|include|X\\w+|-param)$"

/* NVIDIA's compilers for the host, whose flags a Makefile may have, and ours. */
static const struct {
    const char *pattern, *instead;
} foreign_flags[] = {
    {"^-acc(=.*)?$", "-fopenacc"},
    {"^-(mp(=.*)?|qopenmp|fiopenmp)$", "-fopenmp"},
    {"^-(gpu=|ta=|Minfo|fast$|foffload|fopenmp-targets=|flto|fsanitize=)", NULL},
};

static gboolean matches(const char *pattern, const char *word)
{
    return g_regex_match_simple(pattern, word, G_REGEX_RAW, 0);
}

static gboolean add_expanded(Words *all, char **words, int depth, GError **error)
{
    for (char **word = words; *word; word++) {
        gboolean names_file = matches("^(--options-file|-optf)$", *word) && word[1];
        const char *path = names_file ? *++word : **word == '@' ? *word + 1 : NULL;
        if (!path) {
            words_add(all, *word);
            continue;
        }
        g_autofree char *text = file_read(path, NULL, error);
        g_auto(GStrv) more = NULL;
        if (!text)
            return FALSE;
        if (!*g_strstrip(text))
            continue;
        if (depth == MOST_NESTED_FILES || !g_shell_parse_argv(text, NULL, &more, NULL))
            return fail(error, ERROR_USAGE,
                        "cannot read the options in %s. Close each quote in it, and let it not "
                        "name itself.",
                        path);
        if (!add_expanded(all, more, depth + 1, error))
            return FALSE;
    }
    return TRUE;
}

static const char *own_flag(const char *flag)
{
    for (gsize i = 0; i < G_N_ELEMENTS(foreign_flags); i++)
        if (matches(foreign_flags[i].pattern, flag))
            return foreign_flags[i].instead;
    return flag;
}

static void sort_words(WrapperCall *call, const Words *words)
{
    for (char **word = words->items; *word; word++) {
        const char *flag = own_flag(*word);
        gboolean has_value =
            word[1] && (g_str_equal(*word, "-o") || matches(TAKES_NEXT_WORD, *word));
        const char *value = has_value ? *++word : NULL;
        words_add(call->arguments, flag, value);
        if (flag && g_str_has_prefix(flag, "-o")) {
            g_free(call->output);
            call->output = g_strdup(value ?: flag + strlen("-o"));
        } else if (flag && *flag != '-') {
            g_autofree char *path = g_canonicalize_filename(flag, call->folder);
            words_add(language_of(path) ? call->sources : call->inputs, path);
        } else {
            words_add(call->options, flag, value);
        }
    }
}

/* What nvcc shares with g++ about its products, and the flags that the emulator needs. */
static Words *without_nvcc_words(const Words *typed)
{
    g_autoptr(Words) others = words_new();
    Words *words = words_new();
    for (char **word = typed->items; *word; word++) {
        if (matches("^(-o|--output-file|-M[FT])$", *word) && word[1]) {
            words_add(words, g_str_has_prefix(*word, "--") ? "-o" : *word, word[1]);
            word++;
        } else if (matches("^(-d?c|--compile|--device-c)$", *word)) {
            words_add(words, "-c");
        } else {
            words_add(matches("^-(E|MM?D?|MP|shared)$", *word) ? words : others, *word);
        }
    }
    g_autoptr(Words) adapted = cuda_emulator_flags(others);
    return words_extend(words, adapted);
}

WrapperCall *wrapper_call_new(const Language *language, char **arguments, GError **error)
{
    g_autoptr(WrapperCall) call = g_new(WrapperCall, 1);
    *call = (WrapperCall){language,    words_new(), words_new(),         words_new(),
                          words_new(), NULL,        g_get_current_dir(), words_new()};
    if (!add_expanded(call->as_typed, arguments, 0, error))
        return NULL;
    g_autoptr(Words) words = language == &cuda_language ? without_nvcc_words(call->as_typed)
                                                        : words_copy(call->as_typed);
    sort_words(call, words);
    return g_steal_pointer(&call);
}

void wrapper_call_free(WrapperCall *call)
{
    Words *lists[] = {call->arguments, call->options, call->sources, call->inputs, call->as_typed};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        words_free(lists[i]);
    g_free(call->output);
    g_free(call->folder);
    g_free(call);
}

gboolean wrapper_call_has(const WrapperCall *call, const char *patterns)
{
    g_autoptr(Words) list = words_split(patterns, " ");
    return words_first_match(call->as_typed, list) != NULL;
}

const char *wrapper_call_value(const WrapperCall *call, const char *option)
{
    const char *value = NULL;
    for (char **word = call->as_typed->items; *word; word++)
        value = g_str_equal(*word, option) ? word[1] : value;
    return value;
}
