/* POSIX threads. The entry function is told how many to start. */
#include "build/toolchain.h"
#include "machine/tools.h"

static gboolean equip(Toolchain *toolchain, Machine *machine, GError **error)
{
    (void)machine;
    g_autofree char *cc = tool_c_compiler(error);
    if (!cc)
        return FALSE;
    g_autoptr(Words) compiler = words_of(cc, "-pthread");
    words_add(toolchain->harness_files, "team_single.c", "memory_host.c", "runtime_plain.c");
    toolchain_add_address_sanitizer(toolchain, compiler);

    g_autoptr(Words) sanitizing = words_add(words_copy(compiler), "-fsanitize=thread");
    Recipe *races =
        toolchain_add_check(toolchain, "races (ThreadSanitizer)", PURPOSE_RACE, sanitizing);
    races->has_checker = TRUE;
    words_add(races->environment, "TSAN_OPTIONS=" THREAD_SANITIZER_OPTIONS);
    toolchain_add_unoptimised(toolchain, compiler)->stands_in = TRUE;
    return toolchain_use_c(toolchain, compiler, error);
}

const Model pthreads_model = {"pthreads", "Pthreads", WORKERS_THREADS, FALSE, equip, NULL};
