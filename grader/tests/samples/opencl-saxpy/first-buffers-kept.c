// expect: wrong|unsafe|crashed
// says: earlier call
// about: the buffers keep the size of the first call
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

static const char *source =
    "__kernel void saxpy(ulong n, float a, __global const float *x, __global float *y)\n"
    "{\n"
    "    size_t i = get_global_id(0);\n"
    "    if (i < n) y[i] = a * x[i] + y[i];\n"
    "}\n";

static cl_kernel build_kernel(cl_context context)
{
    cl_program program =
        clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "saxpy", NULL);
    clReleaseProgram(program);
    return kernel;
}

void saxpy(cl_command_queue queue, size_t n, float a, const float *x, float *y)
{
    cl_context context;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    static cl_kernel kernel;
    if (!kernel)
        kernel = build_kernel(context);

    size_t bytes = n * sizeof(float);
    static cl_mem dx, dy;
    if (!dx) {
        dx = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, NULL, NULL);
        dy = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    }
    clEnqueueWriteBuffer(queue, dx, CL_TRUE, 0, bytes, x, 0, NULL, NULL);
    clEnqueueWriteBuffer(queue, dy, CL_TRUE, 0, bytes, y, 0, NULL, NULL);
    cl_ulong count = n;
    clSetKernelArg(kernel, 0, sizeof count, &count);
    clSetKernelArg(kernel, 1, sizeof a, &a);
    clSetKernelArg(kernel, 2, sizeof dx, &dx);
    clSetKernelArg(kernel, 3, sizeof dy, &dy);
    size_t group = 64, range = (n + 63) / 64 * 64;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &range, &group, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, dy, CL_TRUE, 0, bytes, y, 0, NULL, NULL);
}
