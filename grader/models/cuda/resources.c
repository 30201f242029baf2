#include "models/cuda/resources.h"

#include "base/text.h"
#include "machine/binutils.h"
#include "models/cuda/cuda.h"
#include "run/process.h"

void resources_read(Kernel *kernel, const char *symbol, const char *report)
{
    /* g++ marks the name of a static function with an L, and nvcc does not. */
    g_autofree char *name = text_match(symbol, "^(?:_ZL?)?(\\w+)$", 1);
    if (!name)
        return;
    g_autofree char *pattern = g_strdup_printf(
        "properties for (?:_ZL?)?%s\\s+(\\d+) bytes stack frame.*\\n.*Used (\\d+) registers", name);
    g_autofree char *stack = text_match(report, pattern, 1);
    g_autofree char *registers = text_match(report, pattern, 2);
    kernel->registers = registers ? g_ascii_strtod(registers, NULL) : 0;
    kernel->spilled_bytes = stack ? g_ascii_strtod(stack, NULL) : 0;
}

void resources_add(Survey *survey, const char *emulated_program, const Trial *trial)
{
    g_autoptr(Words) nm = binutils_newest(words_of("nm", "--defined-only", emulated_program));
    g_autofree char *report = cuda_resource_report(trial);
    g_autofree char *symbols =
        report ? process_output(&(Command){.argv = nm}, "list the kernels", NULL) : NULL;
    for (guint i = 0; symbols && i < survey->kernels->len; i++) {
        Kernel *kernel = &g_array_index(survey->kernels, Kernel, i);
        g_autofree char *pattern =
            g_strdup_printf("^0*%" G_GINT64_MODIFIER "x \\w (\\S+)", kernel->address);
        g_autofree char *symbol = text_match(symbols, pattern, 1);
        if (symbol)
            resources_read(kernel, symbol, report);
    }
}
