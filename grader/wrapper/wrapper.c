/* Decides what a call of a wrapper asks for. */
#include "wrapper/wrapper.h"

#include <string.h>

static const struct {
    const char *name;
    const Language *language;
} wrappers[] = {
    {"speedlab-cc", &c_language},
    {"speedlab-c++", &cpp_language},
    {"speedlab-fc", &fortran_language},
    {"speedlab-nvcc", &cuda_language},
};

const Language *wrapper_language(const char *argv0)
{
    g_autofree char *name = g_path_get_basename(argv0);
    for (gsize i = 0; i < G_N_ELEMENTS(wrappers); i++)
        if (g_str_equal(name, wrappers[i].name))
            return wrappers[i].language;
    return NULL;
}

static gboolean is_supported(const WrapperCall *call, GError **error)
{
    const char *forced = wrapper_call_value(call, "-x");
    for (char **source = call->sources->items; *source; source++)
        if (g_strcmp0(forced, "cu") == 0 && language_of(*source) != &cuda_language)
            return fail(error, ERROR_USAGE, "cannot build %s as CUDA. Give it the suffix .cu.",
                        *source);
    return call->language != &cuda_language ||
           !wrapper_call_has(
               call, "-ptx --ptx -cubin --cubin -fatbin --fatbin -lib --lib -run --run -cuda") ||
           fail(error, ERROR_USAGE,
                "the emulator has no code for a GPU, so speedlab-nvcc only compiles objects and "
                "links programs. Use nvcc for this step.");
}

int wrapper_run(const Language *language, char **arguments, GString *output, GString *messages,
                GError **error)
{
    g_autoptr(WrapperCall) call = wrapper_call_new(language, arguments, error);
    if (!call || !is_supported(call, error))
        return 1;
    gboolean is_nvcc = language == &cuda_language;
    if (is_nvcc && wrapper_call_has(call, "--version -V")) {
        toolkit_describe_version(output);
        return 0;
    }
    if (is_nvcc && wrapper_call_has(call, "-v --verbose") && !toolkit_describe(messages, error))
        return 1;
    if (call->sources->count && wrapper_call_has(call, "-c -dc --compile --device-c -M -MM"))
        return wrapper_compile(call, output, messages, error);
    if (wrapper_call_has(call, "-c -E -S -fsyntax-only") ||
        (!call->sources->count && !call->inputs->count && !wrapper_call_has(call, "-l*")))
        return wrapper_pass_on(language, call->arguments, output, messages, error);
    return wrapper_link(call, output, messages, error);
}
