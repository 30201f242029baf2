/* Offloading by directives: on the GPU by a compiler that proves able to, else on the emulator. */
#include "machine/compilers.h"
#include "models/directives/compiler.h"
#include "models/directives/device_link.h"
#include "models/directives/emulated.h"

/* Only GCC's runtime is watched, and only its sanitizers are known to work with directives. */
static gboolean use_other(Toolchain *toolchain, const Words *compiler, const Directives *directives,
                          GError **error)
{
    words_add(words_extend(toolchain->main->compile, compiler), "-O2",
              words_contain(compiler, directives->nvc_flag) ? "-gopt" : "-g");
    words_extend(toolchain->main->link, compiler);
    words_extend(toolchain->harness_compile, compiler);
    words_add(toolchain->uncounted_offloads, directives->offloads);
    words_add(toolchain->checks_not_run,
              "memory (ASan, UBSan): they check offloaded code only with GCC");
    toolchain->compiler = tool_title(compiler->items[0], error);
    return toolchain->compiler != NULL;
}

static gboolean use_gcc(Toolchain *toolchain, const Words *compiler, const Directives *directives,
                        GError **error)
{
    g_autoptr(Words) on_host = words_add(tool_for_host(compiler->items[0]), directives->gcc_flag);
    words_add(toolchain_add_address_sanitizer(toolchain, on_host)->environment,
              directives->on_host);
    toolchain->counts_launches = toolchain->counts_transfers = TRUE;
    words_add(toolchain->checker_files, directives->watch_file);
    toolchain_wrap(toolchain, directives->wrapped);
    toolchain->refuse_link = directives_refuse_link;
    if (!toolchain_use_c(toolchain, compiler, error))
        return FALSE;
    words_add(toolchain->harness_compile, "-DSL_GCC_OPENACC");
    return TRUE;
}

static gboolean use_gpu(Toolchain *toolchain, const Words *compiler, const Gpu *gpu, GError **error)
{
    const Directives *directives = toolchain->model->details;
    g_autoptr(Words) uncounted_copies = words_split(directives->uncounted_copies, " ");
    words_extend(toolchain->uncounted_copies, uncounted_copies);
    toolchain->runtime_file = directives->runtime_file;
    toolchain->gpu = gpu;
    toolchain->placement = PLACEMENT_GPU;
    /* Named, so that the runtime stops rather than fall back to the host. */
    words_add(toolchain->environment, directives->on_gpu);
    toolchain_add_check(toolchain, "races and waits (emulator)", PURPOSE_RACE, NULL)
        ->is_run_by_model = TRUE;
    return (tool_is_gcc(compiler->items[0]) ? use_gcc : use_other)(toolchain, compiler, directives,
                                                                   error);
}

gboolean directives_equip(Toolchain *toolchain, Machine *machine, GError **error)
{
    toolchain->arrays_on_host = TRUE;
    if (machine->emulation == EMULATE_ALWAYS)
        return directives_equip_emulator(toolchain, "you asked", error);
    const Gpu *gpu = machine_gpu(machine);
    g_autoptr(GError) cause = NULL;
    /* On a login node, the compiler that the job will use has the last word on what compiles. */
    g_autoptr(Words) compiler =
        gpu || machine->is_login_node
            ? directives_compiler(toolchain->model->details, toolchain->task->files_in, gpu, &cause)
            : NULL;
    if (compiler)
        return use_gpu(toolchain, compiler, gpu, error);
    if (cause && !error_is(cause, ERROR_UNAVAILABLE)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    toolchain->gpu_unused = gpu && cause ? g_strdup(cause->message) : NULL;
    return directives_equip_emulator(toolchain, toolchain->gpu_unused ?: machine->no_gpu, error);
}

WithoutGpu directives_without_gpu(const Task *task)
{
    (void)task;
    return (WithoutGpu){TRUE,
                        "Your code then runs on an emulated device, which checks its answers, "
                        "its data movement, its races and its waits."};
}
