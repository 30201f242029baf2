/* CUDA, built by nvcc for the card that is present; or else emulated. */
#include "base/text.h"
#include "judge/diagnoses/diagnoses.h"
#include "judge/trial/emulated_trial.h"
#include "machine/compilers.h"
#include "models/cuda/cuda.h"
#include "models/cuda/emulator.h"
#include "models/cuda/nvcc.h"
#include "models/cuda/sanitizer.h"
#include "models/cuda/timeline.h"

static void choose_memory(Toolchain *toolchain)
{
    if (!toolchain->arrays_on_host)
        toolchain->memory_file = CUDA_HARNESS "memory_device.c";
    else if (toolchain->task->pointers == POINTERS_PINNED)
        toolchain->memory_file = CUDA_HARNESS "memory_pinned.c";
}

/* With no card to build for, we build for the newest. An old card could run what that refuses. */
static gboolean suits_every_card(const Sources *sources, const char *log, GError **error)
{
    (void)sources;
    g_autofree char *old = text_match(
        log, "\"__(shfl(_up|_down|_xor)?|any|all|ballot)\" is undefined|without '\\.sync'", 0);
    return !old || fail(error, ERROR_UNAVAILABLE,
                        "cannot judge warp functions without `_sync` here: only cards older than "
                        "Volta have them. Use the _sync forms, or check it on the GPU.");
}

static gboolean use_nvcc(Toolchain *toolchain, const Words *compiler, GError **error)
{
    const char *nvcc = compiler->items[0];
    gboolean has_ranks = toolchain->model->workers == WORKERS_RANKS;
    if (toolchain->gpu) {
        toolchain->placement = PLACEMENT_GPU;
        cuda_add_sanitizers(toolchain, nvcc);
    }
    if (toolchain->gpu && !has_ranks) {
        toolchain_add_check(toolchain, "global-memory races (emulator)", PURPOSE_RACE, NULL)
            ->is_run_by_model = TRUE;
        toolchain->debugger =
            (Debugger){"SPEEDLAB_CUDA_GDB", "cuda-gdb", "the CUDA toolkit's debugger", "-G",
                       "set cuda break_on_launch application"};
    }
    words_add(words_extend(toolchain->main->compile, compiler), "-O2", "-g", "-lineinfo",
              "--no-compress", "-Xcompiler", "-fno-gnu-unique,-fno-optimize-sibling-calls");
    /* One file may then use the device functions and variables of another. */
    gboolean is_relocatable =
        !toolchain->task->function && toolchain->task->files_in[LANGUAGE_CUDA] > 1;
    words_add(toolchain->main->compile, is_relocatable ? "-rdc=true" : NULL);
    words_add(words_extend(toolchain->main->link, compiler),
              toolchain->task->function ? "--no-device-link" : NULL, "-Xcompiler", "-no-pie");
    words_add(words_extend(toolchain->harness_compile, compiler), "-O2");
    choose_memory(toolchain);
    toolchain->runtime_file = CUDA_HARNESS "runtime.c";
    words_add(toolchain->checker_files, CUDA_HARNESS "watch.c");
    toolchain_wrap(toolchain, "__cudaLaunchKernel cudaLaunchKernel cudaLaunchCooperativeKernel "
                              "cudaMalloc cudaFree cudaMemcpy cudaMemcpyAsync "
                              "cudaStreamSynchronize cudaStreamDestroy cudaDeviceSynchronize "
                              "cudaEventRecord cudaEventSynchronize");
    toolchain->counts_launches = TRUE;
    words_add(toolchain->uncounted_offloads, "cudaGraphLaunch*", "cudaLaunchKernelEx*",
              "*cudaLaunchKernel_ptsz", "cusparse*");
    toolchain->compiler = tool_title(nvcc, error);
    return toolchain->compiler != NULL;
}

static gboolean compile_only(Toolchain *toolchain, const char *nvcc, const char *mpicc,
                             GError **error)
{
    toolchain->supports_build = suits_every_card;
    g_autoptr(Words) compiler = nvcc_command(nvcc, NULL, mpicc, error);
    return compiler && use_nvcc(toolchain, compiler, error);
}

gboolean cuda_equip(Toolchain *toolchain, Machine *machine, const char *mpicc, GError **error)
{
    toolchain->arrays_on_host = mpicc || toolchain->task->pointers != POINTERS_DEVICE;
    toolchain->counts_transfers = TRUE;
    words_add(toolchain->uncounted_offloads, "cublas*");
    words_add(toolchain->checker_files, "harness/checkers/overlap.c");
    words_add(toolchain->uncounted_copies, "cudaMemcpy2D*", "cudaMemcpy3D*", "cudaMemcpyBatch*",
              "cudaMemcpyFromSymbol*", "cudaMallocManaged", "cudaHostRegister", "cudaHostAlloc",
              "cudaMallocHost", "cudaHostGetDevicePointer", "cublasGet*");
    words_add(toolchain->uncounted_orderings, "cudaStreamWaitEvent*", "cudaMemcpy?DAsync*",
              "pthread_create");
    EmulationChoice emulation = machine->emulation;
    if (emulation == EMULATE_ALWAYS)
        return cuda_equip_emulator(toolchain, mpicc, "you asked", error);
    const Gpu *gpu = machine_gpu(machine);
    if (!gpu && emulation == EMULATE_WITHOUT_GPU)
        return cuda_equip_emulator(toolchain, mpicc, machine->no_gpu, error);

    const char *other_cure =
        gpu ? "" : " With `emulator = yes` in course.ini, `grade` judges the answers with no GPU.";
    g_autoptr(GError) absence = NULL;
    g_autofree char *nvcc = cuda_language.find_compiler(&absence);
    if (!nvcc && emulation == EMULATE_NEVER)
        return fail(error, ERROR_UNAVAILABLE, "%s%s", absence->message, other_cure);
    g_autoptr(GError) clash = NULL;
    g_autoptr(Words) compiler = gpu && nvcc ? nvcc_command(nvcc, gpu, mpicc, &clash) : NULL;
    toolchain->gpu = compiler ? gpu : NULL;
    if (compiler)
        return use_nvcc(toolchain, compiler, error);
    if (clash && !error_is(clash, ERROR_UNAVAILABLE)) {
        g_propagate_error(error, g_steal_pointer(&clash));
        return FALSE;
    }
    if (emulation == EMULATE_WITHOUT_GPU) {
        toolchain->gpu_unused = g_strdup(clash ? clash->message : "nvcc is not on PATH");
        return cuda_equip_emulator(toolchain, mpicc, toolchain->gpu_unused, error);
    }
    toolchain->cannot_run =
        clash ? g_strdup_printf("cannot run CUDA here: %s.", clash->message)
              : g_strdup_printf("cannot run CUDA here: %s. Check it on a machine with an NVIDIA "
                                "GPU; on a cluster, ask for one with `srun --gres=gpu:1 --pty "
                                "bash`.%s",
                                machine->no_gpu, other_cure);
    return compile_only(toolchain, nvcc, mpicc, error);
}

static gboolean equip(Toolchain *toolchain, Machine *machine, GError **error)
{
    return cuda_equip(toolchain, machine, NULL, error);
}

#define EMULATED                                                                                   \
    "Your code then runs on the CUDA emulator, which checks its answers, its memory accesses, "    \
    "its barriers, its races and its waits."

static WithoutGpu without_gpu(const Task *task)
{
    g_autoptr(Words) nvidias =
        words_of("-lcublas?*", "-lcus*", "-lcuf*", "-lcur*", "-lcud*", "-lnv*", "-lnpp*");
    if (words_first_match(task->libraries, nvidias))
        return (WithoutGpu){FALSE, "The CUDA emulator has none of NVIDIA’s libraries but cuBLAS."};
    return (WithoutGpu){TRUE, EMULATED};
}

static gboolean apply_rules(const Trial *trial, Ruling *ruling, GError **error)
{
    return cuda_apply_rules(trial, NULL, ruling, error);
}

/* The driver makes one context at a time, and most of that work is for the queues of streams. */
static const char *runner_setting(const Words *calls)
{
    g_autoptr(Words) with_streams =
        words_of("*Stream*", "*Graph*", "*_ptsz", "*_ptds", "cublas*", "cusolver*", "cusparse*",
                 "cufft*", "curand*", "pthread_create");
    return words_first_match(calls, with_streams) ? NULL : ONE_QUEUE;
}

static const ModelHooks hooks = {
    .apply_rules = apply_rules,
    CUDA_BUILD_HOOKS,
    .run_check = emulated_find_race,
    .of_wrong_answer = diagnose_race_on_gpu,
    .of_crash = diagnose_cuda_crash,
    .explain_fault = cuda_explain_fault,
    .count_costs = cuda_count_costs,
    .runner_setting = runner_setting,
    .read_survey = cuda_read_survey,
    .profiler = &cuda_profiler,
    .watch_timeline = cuda_watch_timeline,
};

const Model cuda_model = {
    .name = "cuda",
    .title = "CUDA",
    .language = &cuda_language,
    .offloads = TRUE,
    .has_streams = TRUE,
    .block = "block",
    .equip = equip,
    .without_gpu = without_gpu,
    .hooks = &hooks,
};
