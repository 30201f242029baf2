/* POSIX threads. The entry function is told how many to start. */
#include "checkers/sanitizers.h"
#include "compile/thread_check.h"
#include "judge/costs/thread_costs.h"
#include "models/pthreads/timeline.h"

static gboolean equip(Toolchain *toolchain, Machine *machine, GError **error)
{
    (void)machine;
    g_autofree char *cc = c_language.find_compiler(error);
    if (!cc)
        return FALSE;
    g_autoptr(Words) compiler = words_of(cc, "-pthread");
    toolchain_add_address_sanitizer(toolchain, compiler);

    gboolean has_own = toolchain_add_thread_check(toolchain, compiler) != NULL;
    g_autoptr(Words) sanitizing = words_add(words_copy(compiler), "-fsanitize=thread");
    Recipe *races =
        toolchain_add_check(toolchain, "races (ThreadSanitizer)", PURPOSE_RACE, sanitizing);
    races->stands_in = has_own;
    races->has_checker = TRUE;
    races->blind_to = "__tsan_atomic_thread_fence";
    races->read_report = read_thread_sanitizer;
    words_add(races->environment, "TSAN_OPTIONS=" THREAD_SANITIZER_OPTIONS);
    toolchain_add_unoptimised(toolchain, compiler)->stands_in = TRUE;
    return toolchain_use_c(toolchain, compiler, error);
}

static const ModelHooks hooks = {
    .of_hang = diagnose_thread_overhead,
    .count_costs = count_thread_costs,
    .watch_timeline = pthreads_watch_timeline,
};

const Model pthreads_model = {
    .name = "pthreads",
    .title = "Pthreads",
    .language = &c_language,
    .workers = WORKERS_THREADS,
    .equip = equip,
    .hooks = &hooks,
};
