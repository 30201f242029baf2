#include "languages/build_order.h"

#include "base/files.h"
#include "languages/fortran.h"
#include "languages/language.h"
#include "languages/tokens.h"

#include <string.h>

#define NO_FILE (-1)

/* What one file says of others. A submodule is called "module:submodule". */
typedef struct {
    Words *includes; /* each with its opening " or < */
    Words *modules, *uses;
    gboolean *has_included; /* for each of the sources */
} Links;

static void read_c_links(Links *links, const char *text)
{
    g_autoptr(GArray) tokens = tokens_read(text);
    for (int i = 0; i < (int)tokens->len; i++) {
        const Token *name = token_at(tokens, i + 2);
        if (token_is(token_at(tokens, i), "#") && token_is(token_at(tokens, i + 1), "include") &&
            name->length && strchr("\"<", *name->start))
            words_addf(links->includes, "%.*s", 1 + (int)strcspn(name->start + 1, "\">\n"),
                       name->start);
    }
}

static void read_fortran_links(Links *links, const SourceFile *file)
{
    g_autoptr(GRegex) regex = g_regex_new(
        "^(?:#? *include *[\"'<](?<file>[^\"'>]+)"
        "|module\\s+(?<module>\\w+)$"
        "|use\\b\\s*(?:,\\s*non_intrinsic\\s*)?(?:::)?\\s*(?<used>\\w+)\\s*(?:,|$)"
        "|submodule\\s*\\(\\s*(?<top>\\w+)\\s*(?::\\s*(?<parent>\\w+)\\s*)?\\)\\s*(?<sub>\\w+)$)",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GArray) statements =
        fortran_statements(file->text, fortran_is_fixed_form(file->name));
    for (guint i = 0; i < statements->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, g_array_index(statements, FortranStatement, i).text, 0, &match))
            continue;
        /* The last group that took part tells which kind of statement it is. */
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        int last = (int)g_strv_length(groups) - 1;
        if (last == g_regex_get_string_number(regex, "file")) {
            words_addf(links->includes, "\"%s", groups[last]);
        } else if (last == g_regex_get_string_number(regex, "module")) {
            words_add(links->modules, groups[last]);
        } else if (last == g_regex_get_string_number(regex, "used")) {
            words_add(links->uses, groups[last]);
        } else {
            const char *top = groups[last - 2], *parent = groups[last - 1];
            words_addf(links->uses, "%s%s%s", top, *parent ? ":" : "", parent);
            words_addf(links->modules, "%s:%s", top, groups[last]);
        }
    }
}

static int file_named(const Sources *sources, const char *folder, const char *name)
{
    g_autofree char *root = g_build_filename("/", folder, NULL);
    g_autofree char *path = g_canonicalize_filename(name, root);
    for (guint i = 0; i < sources->count; i++)
        if (g_str_equal(sources->files[i].name, path + 1))
            return (int)i;
    return NO_FILE;
}

/* Looks where a compiler would, and then in any folder, which it adds to `folders`. */
static int find_included(const Sources *sources, const SourceFile *from, const char *include,
                         Words *folders)
{
    const char *name = include + 1;
    g_autofree char *beside = g_path_get_dirname(from->name);
    g_autofree char *systems = g_build_filename("/usr/include", name, NULL);
    if (*include == '<' && is_file(systems))
        return NO_FILE;
    int found = *include == '<' ? NO_FILE : file_named(sources, beside, name);
    for (guint i = 0; i < folders->count && found == NO_FILE; i++)
        found = file_named(sources, folders->items[i], name);
    g_autofree char *ending = g_strconcat("/", name, NULL);
    for (guint i = 0; i < sources->count && found == NO_FILE; i++) {
        g_autofree char *path = g_strconcat("./", sources->files[i].name, NULL);
        if (g_str_has_suffix(path, ending)) {
            words_addf(folders, "%.*s", (int)(strlen(path) - strlen(ending)), path);
            found = (int)i;
        }
    }
    return found;
}

/* A header is in the language of the file that includes it, and its modules count as that file's.
 */
static void follow(const Sources *sources, guint index, gboolean is_fortran, Links *links,
                   Words *folders)
{
    const SourceFile *file = &sources->files[index];
    guint first = links->includes->count;
    if (is_fortran)
        read_fortran_links(links, file);
    else
        read_c_links(links, file->text);
    for (guint i = first, end = links->includes->count; i < end; i++) {
        int found = find_included(sources, file, links->includes->items[i], folders);
        if (found != NO_FILE && !links->has_included[found]) {
            links->has_included[found] = TRUE;
            follow(sources, (guint)found, is_fortran, links, folders);
        }
    }
}

static gboolean uses_module_of(const Links *user, const Links *other)
{
    for (char **name = user->uses->items; *name; name++)
        if (words_contain(other->modules, *name) && !words_contain(user->modules, *name))
            return TRUE;
    return FALSE;
}

/* Modules that use each other cannot be built, and the compiler says so. */
static void order_modules(BuildOrder *order, const Links *links, guint count)
{
    int *stages = order->stages;
    gboolean has_changed = TRUE;
    for (guint pass = 0; pass < count && has_changed; pass++) {
        has_changed = FALSE;
        for (guint i = 0; i < count; i++) {
            for (guint k = 0; k < count && stages[i] != NOT_COMPILED; k++) {
                if (stages[i] <= stages[k] && uses_module_of(&links[i], &links[k])) {
                    stages[i] = stages[k] + 1;
                    order->stage_count = MAX(order->stage_count, stages[i] + 1);
                    has_changed = TRUE;
                }
            }
        }
    }
}

BuildOrder *build_order_new(const Sources *sources)
{
    BuildOrder order = {g_new0(int, sources->count), 1, words_new()};
    g_autofree Links *links = g_new0(Links, sources->count);
    for (guint i = 0; i < sources->count; i++) {
        links[i] = (Links){words_new(), words_new(), words_new(), g_new0(gboolean, sources->count)};
        const Language *language = language_of(sources->files[i].name);
        if (!language)
            order.stages[i] = NOT_COMPILED;
        else if (sources->count > 1)
            follow(sources, i, language == &fortran_language, &links[i], order.include_folders);
        for (guint k = 1; k < sources->count; k++)
            if (k != i && links[i].has_included[k])
                order.stages[k] = NOT_COMPILED;
    }
    order_modules(&order, links, sources->count);
    for (guint i = 0; i < sources->count; i++) {
        words_free(links[i].includes);
        words_free(links[i].modules);
        words_free(links[i].uses);
        g_free(links[i].has_included);
    }
    return g_memdup2(&order, sizeof order);
}

void build_order_free(BuildOrder *order)
{
    g_free(order->stages);
    words_free(order->include_folders);
    g_free(order);
}
