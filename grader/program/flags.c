#include "program/flags.h"

#include "base/files.h"
#include "base/text.h"

#include <string.h>

#define TAKES_NEXT_WORD                                                                            \
    "^-([DUILlJox]|M[FTQ]|isystem|iquote|include|X\\w+|arch|code|gencode|ccbin|module|-param)$"

#define MEANINGFUL                                                                                 \
    "^-([DU].+|std=(c|gnu|iso|f|legacy).*|ansi|cpp|nocpp|march=native|mcmodel=\\w+|m(avx|sse|fma|" \
    "bmi|popcnt)"                                                                                  \
    "\\S*"                                                                                         \
    "|f(no-)?(common|wrapv|strict-aliasing|permissive|signed-char|unsigned-char|gnu89-inline|"     \
    "free-form|fixed-form|(free|fixed)-line-length-\\w+|default-\\w+-\\d+|real-\\d+-real-\\d+|"    \
    "allow-[\\w-]+|convert=\\S+|backslash|cray-pointer|recursive|automatic|range-check|"           \
    "underscoring|init-local-zero)|-?(expt-)?(relaxed-constexpr|extended-lambda))$"

Flags *flags_new(void)
{
    Flags flags = {words_new(), words_new(), words_new(), 0};
    return g_memdup2(&flags, sizeof flags);
}

void flags_free(Flags *flags)
{
    words_free(flags->compile);
    words_free(flags->includes);
    words_free(flags->link);
    g_free(flags);
}

static gboolean matches(const char *pattern, const char *word)
{
    return g_regex_match_simple(pattern, word, G_REGEX_RAW, 0);
}

static Mixture enabled_by(const char *flag)
{
    if (matches("(^|[=,])-([fq]i?openmp|mp)(=\\w+)?(,|$)", flag))
        return WITH_OPENMP;
    return matches("^-(fopenacc|acc(=\\S+)?)$", flag) ? WITH_OPENACC : 0;
}

/* `value` is the next word, for a flag that takes one; or NULL. */
static void add_flag(Flags *flags, const char *flag, const char *value, const char *folder,
                     FlagChoice choice)
{
    g_autofree char *joined = g_strconcat(flag, strlen(flag) == 2 ? value : NULL, NULL);
    g_autofree char *named = text_match(joined, "^-[IL](.+)", 1);
    g_autofree char *path = g_canonicalize_filename(named ?: value ?: "", folder);
    Mixture enabled = enabled_by(g_str_equal(flag, "-Xcompiler") && value ? value : flag);
    flags->enabled |= enabled;
    if (enabled || matches("^-(c|pthread|lpthread|lgomp|lm)$", joined))
        return;
    if (matches("^-(I.|isystem$|iquote$)", joined)) {
        words_add(flags->includes, path);
    } else if (matches("^-L.", joined)) {
        words_addf(flags->link, "-L%s", path);
        words_addf(words_add(flags->link, "-Xlinker"), "-rpath=%s", path);
    } else if (matches("^-l.", joined)) {
        words_add(flags->link, joined);
    } else if (g_str_equal(flag, "-include") && value) {
        words_add(flags->compile, flag, is_file(path) ? path : value);
    } else if (choice == KEEP_ALL) {
        words_add(matches("^-(Wl,|Xlinker$|static)", flag) ? flags->link : flags->compile, joined,
                  strlen(flag) > 2 ? value : NULL);
    } else if (matches(MEANINGFUL, joined)) {
        words_add(flags->compile, joined);
    } else if (matches("^-(r8|Mr8)$", flag)) {
        words_add(flags->compile, "-fdefault-real-8", "-fdefault-double-8");
    }
}

void flags_add(Flags *flags, const char *const *words, const char *folder, FlagChoice choice,
               Words *files, char **product)
{
    for (const char *const *word = words; *word; word++) {
        const char *flag = *word;
        const char *value = matches(TAKES_NEXT_WORD, flag) && word[1] ? *++word : NULL;
        if (*flag != '-') {
            g_autofree char *path = g_canonicalize_filename(flag, folder);
            words_add(files, path);
        } else if (g_str_equal(flag, "-o") && value) {
            g_free(*product);
            *product = g_canonicalize_filename(value, folder);
        } else {
            add_flag(flags, flag, value, folder, choice);
        }
    }
}
