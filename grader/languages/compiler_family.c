#include "languages/compiler_family.h"

#include "machine/compilers.h"

#include <stdlib.h>
#include <string.h>

/* Each array is in the order of LanguageId. */
typedef struct {
    const char *names[LANGUAGE_CUDA];     /* the choices for each, separated by spaces */
    const char *variables[LANGUAGE_CUDA]; /* that may name another */
    const char *package;                  /* or NULL where it has the compiler's name */
} Family;

#define PLAIN_VARIABLES                                                                            \
    {                                                                                              \
        "SPEEDLAB_CC", "SPEEDLAB_CXX", "SPEEDLAB_FC"                                               \
    }
#define MPI_VARIABLES                                                                              \
    {                                                                                              \
        "SPEEDLAB_MPICC", "SPEEDLAB_MPICXX", "SPEEDLAB_MPIFC"                                      \
    }

static const Family families[] = {
    {{"gcc", "g++", "gfortran"}, PLAIN_VARIABLES, NULL},
    {{"mpicc", "mpicxx mpic++ mpiCC", "mpifort mpif90"}, MPI_VARIABLES, "an MPI that has it"},
    {{"mpiicx", "mpiicpx", "mpiifx"}, MPI_VARIABLES, "Intel MPI"},
    {{"mpiicc", "mpiicpc", "mpiifort"}, MPI_VARIABLES, "Intel MPI"},
    {{"clang", "clang++", "flang flang-new"}, {NULL}, NULL},
    {{"nvc", "nvc++", "nvfortran"}, {NULL}, "NVIDIA's HPC SDK"},
    {{"icx", "icpx", "ifx"}, PLAIN_VARIABLES, "Intel's oneAPI"},
    /* A Cray's wrappers, or the system's own names. */
    {{"cc", "CC c++", "ftn gfortran"}, PLAIN_VARIABLES, "GCC"},
};

/* A name such as x86_64-linux-gnu-gcc-12 has a family's name between a prefix and an ending. */
typedef struct {
    const Family *family; /* or NULL */
    LanguageId language;
    gsize start, end;
} Member;

static Member member_named(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(families); i++) {
        for (LanguageId id = 0; id < LANGUAGE_CUDA; id++) {
            g_autoptr(Words) choices = words_split(families[i].names[id], " ");
            for (char **choice = choices->items; *choice; choice++) {
                const char *found = g_strrstr(name, *choice);
                gsize start = found ? (gsize)(found - name) : 0, end = start + strlen(*choice);
                if (found && (start == 0 || name[start - 1] == '-') && strchr("-.", name[end]))
                    return (Member){&families[i], id, start, end};
            }
        }
    }
    return (Member){0};
}

/* In the same folder, and with the same prefix and ending. */
static char *sibling_of(const char *path, const Language *language)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    Member member = member_named(name);
    g_autoptr(Words) choices =
        words_split(member.family ? member.family->names[language->id] : "", " ");
    for (char **choice = choices->items; *choice; choice++) {
        g_autofree char *sibling = g_strdup_printf("%s/%.*s%s%s", folder, (int)member.start, name,
                                                   *choice, name + member.end);
        if (g_file_test(sibling, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&sibling);
    }
    return NULL;
}

/* GCC's versions link with each other, so any will do. Modules name theirs in CXX and FC. */
static char *any_gcc(const Language *language)
{
    static const char *const usual[LANGUAGE_CUDA] = {"CC", "CXX", "FC"};
    g_autofree char *named = tool_find(usual[language->id], "");
    if (named && tool_is_gcc(named))
        return g_steal_pointer(&named);
    g_autoptr(Words) all = tool_find_all(NULL, families[0].names[language->id]);
    return g_strdup(all->items[0]);
}

char *compiler_beside(const char *path, const Language *language, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    Member member = member_named(name);
    if (member.family && member.language == language->id)
        return g_strdup(path);
    const Family *family = member.family ? member.family : &families[0];
    const char *variable = family->variables[language->id];
    g_autofree char *package =
        family->package
            ? g_strdup(family->package)
            : g_strndup(family->names[language->id], strcspn(family->names[language->id], " "));
    if (variable && *(g_getenv(variable) ?: ""))
        return tool_require(variable, family->names[language->id], package, error);
    g_autofree char *real = realpath(path, NULL);
    char *found = sibling_of(path, language);
    if (!found && real)
        found = sibling_of(real, language);
    if (!found && family == &families[0])
        found = any_gcc(language);
    if (!found)
        fail(error, ERROR_UNAVAILABLE,
             "cannot build %s: there is no %.*s to go with %s. Install %s, or load its module on a "
             "cluster%s%s.",
             language->title, (int)strcspn(family->names[language->id], " "),
             family->names[language->id], name, package, variable ? ", or name it in " : "",
             variable ? variable : "");
    return found;
}
