/* OpenCL: on a GPU's platform where there is one, else on the CPU by PoCL or the like. */
#include "build/toolchain.h"
#include "machine/tools.h"

static gboolean has_device(const Words *compiler, const char *variable)
{
    g_autoptr(Words) command = words_add(words_copy(compiler), "-Wl,--no-as-needed", "-lOpenCL");
    g_autoptr(Words) environment = words_of(variable, "POCL_CACHE_DIR=./pocl");
    return tool_probe(command, "opencl.c", environment);
}

static gboolean equip(Toolchain *toolchain, Machine *machine, GError **error)
{
    g_autofree char *cc = tool_c_compiler(error);
    if (!cc)
        return FALSE;
    g_autoptr(Words) compiler = words_of(cc, "-DCL_TARGET_OPENCL_VERSION=120");
    if (machine_gpu(machine) && has_device(compiler, "SPEEDLAB_OPENCL=gpu")) {
        toolchain->gpu = machine->gpu;
        toolchain->ran_on = "gpu";
    } else if (has_device(compiler, "SPEEDLAB_OPENCL=cpu")) {
        toolchain->cannot_time = g_strdup("OpenCL finds no GPU here, so the code ran on the CPU. "
                                          "Check it again on a machine with an NVIDIA GPU.");
    } else {
        return fail(error, ERROR_UNAVAILABLE,
                    "cannot find OpenCL with a device. Install ocl-icd-opencl-dev, and "
                    "pocl-opencl-icd where there is no GPU.");
    }
    words_add(toolchain->environment,
              toolchain->gpu ? "SPEEDLAB_OPENCL=gpu" : "SPEEDLAB_OPENCL=cpu",
              "POCL_CACHE_DIR=./pocl");
    words_add(toolchain->harness_files, "team_single.c", "memory_host.c", "runtime_opencl.c",
              "watch_opencl.c", "watch_opencl_buffers.c");
    words_add(toolchain->libraries, "-lOpenCL");
    toolchain_wrap(
        toolchain,
        "clBuildProgram clCreateKernel clCreateBuffer clEnqueueNDRangeKernel "
        "clEnqueueReadBuffer clEnqueueWriteBuffer clFinish clWaitForEvents clGetEventInfo "
        "clCreateCommandQueue clCreateCommandQueueWithProperties clCreateUserEvent");
    toolchain->counts_launches = toolchain->counts_transfers = toolchain->arrays_on_host = TRUE;
    toolchain->main->name = "answers, and writes past the end of a buffer";
    words_add(toolchain->checks_not_run,
              "races and bad reads: there is no checker for OpenCL kernels");
    return toolchain_use_c(toolchain, compiler, error);
}

const Model opencl_model = {"opencl", "OpenCL", WORKERS_NONE, TRUE, equip, "work-group"};
