/* Turns the flags of a program's own build, which are meant for nvcc, into the emulator's. */
#include "models/cuda/emulator.h"

#include <string.h>

#define WITH_VALUE                                                                                 \
    "^--?(arch|code|gencode|ccbin|maxrregcount|rdc|cudart|x|t|Xptxas|Xnvlink|Xcudafe|Xfatbin|ftz|" \
    "fmad|prec-div|prec-sqrt|keep-dir|default-stream|diag-suppress|gpu-architecture|gpu-code|"     \
    "generate-code|compiler-bindir|relocatable-device-code|threads|ptxas-options)$"

#define KEPT                                                                                       \
    "^-([DUILlJ]|std=|f(?!tz|mad|atbin|orward-|lto|sanitize|ast-math|PI[CE]|pi[ce])|Wl,|w$|"       \
    "pthread$|(no)?cpp$)"

/* The emulator's headers need C++17. */
#define OLD_STANDARD "^-std=(c|gnu)\\+\\+(98|0[3x]|1[14y])$"

#define TOOLKIT_LIBRARY "^-l(cuda|cublas|curand|cufft|cusparse|cusolver|culibos|nvToolsExt|nvidia-)"

static const struct {
    const char *spelling, *flag;
} synonyms[] = {
    {"--std", "-std="},
    {"-std", "-std="},
    {"--include-path", "-I"},
    {"-isystem", "-I"},
    {"--system-include", "-I"},
    {"--define-macro", "-D"},
    {"--library", "-l"},
    {"--library-path", "-L"},
    {"-Xlinker", "-Wl,"},
    {"--linker-options", "-Wl,"},
    {"-I", "-I"},
    {"-D", "-D"},
    {"-U", "-U"},
    {"-L", "-L"},
    {"-l", "-l"},
};

static gboolean matches(const char *pattern, const char *flag)
{
    return g_regex_match_simple(pattern, flag, G_REGEX_RAW, 0);
}

/* The real headers would hide the emulator's. */
static gboolean names_real_headers(const char *flag)
{
    if (!g_str_has_prefix(flag, "-I"))
        return FALSE;
    g_autofree char *header = g_build_filename(flag + 2, "cuda_runtime.h", NULL);
    return g_file_test(header, G_FILE_TEST_EXISTS);
}

static void add_if_kept(Words *kept, const char *flag)
{
    if (*flag != '-' || (matches(KEPT, flag) && !matches(OLD_STANDARD "|" TOOLKIT_LIBRARY, flag) &&
                         !names_real_headers(flag)))
        words_add(kept, flag);
}

/* The value of `*flag` if it is the option `name`, after a `=` or as the next word; or NULL. */
static const char *take_value(char *const **flag, const char *name)
{
    if (!g_str_has_prefix(**flag, name))
        return NULL;
    const char *rest = **flag + strlen(name);
    return *rest == '=' ? rest + 1 : !*rest && (*flag)[1] ? *++*flag : NULL;
}

static gboolean take_synonym(char *const **flag, Words *kept)
{
    for (gsize i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        const char *value = take_value(flag, synonyms[i].spelling);
        g_autofree char *joined = value ? g_strconcat(synonyms[i].flag, value, NULL) : NULL;
        if (joined) {
            add_if_kept(kept, joined);
            return TRUE;
        }
    }
    return FALSE;
}

gboolean cuda_option_has_value(const char *option, const char *next)
{
    /* g++ has a -Werror with no value. */
    return next && (matches(WITH_VALUE, option) ||
                    (matches("^--?Werror$", option) && matches("^[a-z]+(-[a-z]+)*(,|$)", next)));
}

Words *cuda_emulator_flags(const Words *flags)
{
    Words *kept = words_new();
    for (char *const *flag = flags->items; *flag; flag++) {
        const char *value;
        if ((value = take_value(&flag, "-Xcompiler") ?: take_value(&flag, "--compiler-options"))) {
            g_autoptr(Words) for_host = words_split(value, ", \"");
            g_autoptr(Words) adapted = cuda_emulator_flags(for_host);
            words_extend(kept, adapted);
        } else if ((value = take_value(&flag, "-include") ?: take_value(&flag, "--pre-include"))) {
            words_add(kept, "-include", value);
        } else if (cuda_option_has_value(*flag, flag[1])) {
            flag++;
        } else if (!take_synonym(&flag, kept)) {
            add_if_kept(kept, *flag);
        }
    }
    return kept;
}
