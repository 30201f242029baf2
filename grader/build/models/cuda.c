/* CUDA, built by nvcc for the card that is present; or else emulated. */
#include "base/files.h"
#include "build/models/cuda_emulated.h"
#include "machine/tools.h"

static void add_sanitizer(Toolchain *toolchain, const char *program, const char *tool,
                          const char *name, Purpose purpose)
{
    Recipe *recipe = toolchain_add_check(toolchain, name, purpose, NULL);
    recipe->has_checker = TRUE;
    words_add(recipe->wrapper, program, "--tool", tool, "--report-api-errors", "no",
              "--print-limit", "4", "--show-backtrace", "device");
}

static void add_sanitizers(Toolchain *toolchain, const char *nvcc)
{
    g_autofree char *folder = g_path_get_dirname(nvcc);
    g_autofree char *beside = g_build_filename(folder, "compute-sanitizer", NULL);
    g_autofree char *program =
        is_file(beside) ? g_strdup(beside) : tool_find(NULL, "compute-sanitizer");
    if (!program) {
        words_add(toolchain->checks_not_run, "memory and races: compute-sanitizer is not on PATH");
        return;
    }
    add_sanitizer(toolchain, program, "memcheck", "memory (memcheck)", PURPOSE_MEMORY);
    add_sanitizer(toolchain, program, "racecheck", "shared-memory races (racecheck)", PURPOSE_RACE);
}

/* NULL where the emulator is not to be used. */
static const char *reason_to_emulate(Machine *machine)
{
    if (machine->emulation != EMULATE_WITHOUT_GPU)
        return machine->emulation == EMULATE_ALWAYS ? "you asked" : NULL;
    if (!machine_gpu(machine))
        return machine->no_gpu;
    g_autofree char *nvcc = tool_find("SPEEDLAB_NVCC", "nvcc");
    return nvcc ? NULL : "nvcc is not on PATH";
}

static const char *memory_file(const Toolchain *toolchain)
{
    if (!toolchain->arrays_on_host)
        return "memory_cuda.c";
    return toolchain->exercise->pointers == POINTERS_PINNED ? "memory_cuda_pinned.c"
                                                            : "memory_host.c";
}

static gboolean equip(Toolchain *toolchain, Machine *machine, GError **error)
{
    gboolean has_ranks = toolchain->model->workers == WORKERS_RANKS;
    toolchain->arrays_on_host = has_ranks || toolchain->exercise->pointers != POINTERS_DEVICE;
    toolchain->counts_transfers = TRUE;
    const char *reason = has_ranks ? NULL : reason_to_emulate(machine);
    if (reason)
        return cuda_equip_emulator(toolchain, reason, error);
    g_autofree char *nvcc = tool_require("SPEEDLAB_NVCC", "nvcc", "the CUDA toolkit", error);
    if (!nvcc)
        return FALSE;
    g_autoptr(Words) compiler = words_of(nvcc, "-Wno-deprecated-gpu-targets");
    toolchain->gpu = machine_gpu(machine);
    if (toolchain->gpu) {
        int capability = toolchain->gpu->capability;
        words_addf(compiler, "-gencode=arch=compute_%d,code=sm_%d", capability, capability);
        toolchain->ran_on = "gpu";
        add_sanitizers(toolchain, nvcc);
        if (!has_ranks)
            toolchain_add_check(toolchain, "global-memory races (emulator)", PURPOSE_RACE, NULL)
                ->emulated = TRUE;
    } else {
        toolchain->cannot_run = g_strdup_printf(
            "cannot run CUDA here: %s. Check it on a machine with an NVIDIA GPU; on a cluster, "
            "ask for one with `srun --gres=gpu:1 --pty bash`.",
            machine->no_gpu);
    }
    words_add(words_extend(toolchain->main->compile, compiler), "-O2", "-g", "-lineinfo",
              "-Xcompiler", "-fno-gnu-unique,-fno-optimize-sibling-calls");
    words_add(words_extend(toolchain->main->link, compiler), "--no-device-link", "-Xcompiler",
              "-no-pie");
    words_add(words_extend(toolchain->harness_compile, compiler), "-O2");
    words_add(toolchain->harness_files, memory_file(toolchain), "runtime_cuda.c", "watch_cuda.c",
              "overlap.c", has_ranks ? NULL : "team_single.c");
    toolchain_wrap(toolchain, "__cudaLaunchKernel cudaLaunchKernel cudaLaunchCooperativeKernel "
                              "cudaMalloc cudaFree cudaMemcpy cudaMemcpyAsync "
                              "cudaStreamSynchronize cudaStreamDestroy cudaDeviceSynchronize "
                              "cudaEventRecord cudaEventSynchronize");
    toolchain->counts_launches = TRUE;
    words_add(toolchain->uncounted_offloads, "cudaGraphLaunch*", "cudaLaunchKernelEx*",
              "*cudaLaunchKernel_ptsz", "cublas*", "cusparse*");
    toolchain->compiler = tool_title(nvcc, error);
    return toolchain->compiler != NULL;
}

const Model cuda_model = {"cuda", "CUDA", WORKERS_NONE, TRUE, equip, "block"};
