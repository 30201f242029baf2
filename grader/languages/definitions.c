/* The languages. The harness calls an entry function from C, whatever it is written in. */
#include "base/text.h"
#include "languages/compiler_family.h"
#include "languages/fortran.h"
#include "machine/compilers.h"

#include <string.h>

static char *declare_entry(const char *function, const Words *headers)
{
    GString *text = g_string_new("#include <stddef.h>\n");
    for (char **name = headers->items; *name; name++)
        g_string_append_printf(text, "#include <%s>\n", *name);
    g_string_append_printf(text, "#ifdef __cplusplus\nextern \"C\"\n#endif\n%s%s\n", function,
                           g_str_has_suffix(function, ";") ? "" : ";");
    return g_string_free(text, FALSE);
}

/* nvcc numbers some errors, as in "error #20011-D: ...". Its assembler says "error   : ...". */
#define ERROR_MARK "error(?: #[\\w-]+| +)?: "
/* For an error in a library's template, the line before it that names the caller. */
#define TEMPLATE_ORIGIN ".*: +required from here\n(?=/|In file|[ \\d]+\\|)(?:.*\n){0,30}?(?=/)"
/* gfortran gives the place, then quotes the line, and only then says what is wrong. */
#define GFORTRAN_MARK "(?:Fatal )?Error: "
#define GFORTRAN_PLACE "\\S.*:\\d+:[\\d-]+:\n(?:(?: .*|\\.+|\\S.*:\\d+:[\\d-]+:)?\n){0,16}"
#define NVFORTRAN_MARK "NVFORTRAN-[SF]-\\d+-"

static char *first_error(const char *log)
{
    return text_match(log,
                      "^(?:(?:" TEMPLATE_ORIGIN ")?.*\\b" ERROR_MARK "|(?:" GFORTRAN_PLACE
                      "|\\S+: )?" GFORTRAN_MARK "|" NVFORTRAN_MARK ").*$",
                      0);
}

static char *error_reason(const char *report)
{
    const char *last = strrchr(report, '\n');
    char *reason = text_match(last ? last : report,
                              "(?:" ERROR_MARK "|" GFORTRAN_MARK "|" NVFORTRAN_MARK ")(.*)", 1);
    if (!reason)
        return NULL;
    /* "(1)" points into the quoted line, which a message does not show. */
    GString *text = g_string_new(reason);
    g_free(reason);
    g_string_replace(text, " at (1)", "", 1);
    return g_string_free(text, FALSE);
}

static char *find_beside_c_compiler(const Language *language, GError **error)
{
    g_autofree char *cc = tool_c_compiler(error);
    return cc ? compiler_beside(cc, language, error) : NULL;
}

static char *find_cpp(GError **error)
{
    return find_beside_c_compiler(&cpp_language, error);
}

static char *find_fortran(GError **error)
{
    return find_beside_c_compiler(&fortran_language, error);
}

static char *find_nvcc(GError **error)
{
    return tool_require("SPEEDLAB_NVCC", "nvcc", "the CUDA toolkit", error);
}

const Language c_language = {
    .id = LANGUAGE_C,
    .name = "c",
    .title = "C",
    .suffix = ".c",
    .other_suffixes = "",
    .find_compiler = tool_c_compiler,
    .declare_entry = declare_entry,
    .first_error = first_error,
    .error_reason = error_reason,
};

const Language cpp_language = {
    .id = LANGUAGE_CPP,
    .name = "cpp",
    .title = "C++",
    .suffix = ".cpp",
    .other_suffixes = ".cc .cxx .c++ .C",
    .find_compiler = find_cpp,
    .declare_entry = declare_entry,
    .first_error = first_error,
    .error_reason = error_reason,
};

const Language fortran_language = {
    .id = LANGUAGE_FORTRAN,
    .name = "fortran",
    .title = "Fortran",
    .suffix = ".f90",
    .other_suffixes = ".F90 .f95 .F95 .f03 .F03 .f08 .F08 " FIXED_FORM_SUFFIXES,
    .find_compiler = find_fortran,
    .declare_entry = declare_entry,
    .first_error = first_error,
    .error_reason = error_reason,
};

const Language cuda_language = {
    .id = LANGUAGE_CUDA,
    .name = "cuda",
    .title = "CUDA",
    .suffix = ".cu",
    .other_suffixes = "",
    .linkage = "extern \"C\" ",
    .find_compiler = find_nvcc,
    .declare_entry = declare_entry,
    .first_error = first_error,
    .error_reason = error_reason,
};
