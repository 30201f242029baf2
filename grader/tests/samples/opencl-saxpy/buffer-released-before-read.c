// expect: unsafe
// says: was released at
// y = a * x + y in OpenCL, with one work-item for each element.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#define GROUP 64

static const char *source =
    "__kernel void saxpy(ulong n, float a, __global const float *x,\n"
    "                    __global float *y)\n"
    "{\n"
    "    size_t i = get_global_id(0);\n"
    "    if (i < n)\n"
    "        y[i] = a * x[i] + y[i];\n"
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
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context,
                          NULL);

    // Building is slow, so keep the kernel for later calls.
    static cl_kernel kernel;
    if (!kernel)
        kernel = build_kernel(context);

    size_t bytes = n * sizeof *x;
    cl_mem x_buffer =
        clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, NULL, NULL);
    cl_mem y_buffer =
        clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    clEnqueueWriteBuffer(queue, x_buffer, CL_TRUE, 0, bytes, x, 0, NULL, NULL);
    clEnqueueWriteBuffer(queue, y_buffer, CL_TRUE, 0, bytes, y, 0, NULL, NULL);

    cl_ulong count = n;
    clSetKernelArg(kernel, 0, sizeof count, &count);
    clSetKernelArg(kernel, 1, sizeof a, &a);
    clSetKernelArg(kernel, 2, sizeof x_buffer, &x_buffer);
    clSetKernelArg(kernel, 3, sizeof y_buffer, &y_buffer);

    // The range counts work-items, and must be a whole number of groups.
    size_t group = GROUP;
    size_t range = (n + GROUP - 1) / GROUP * GROUP;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &range, &group, 0, NULL,
                           NULL);

    // The queue keeps its order, and CL_TRUE waits until the copy is done.
    clReleaseMemObject(y_buffer);
    clEnqueueReadBuffer(queue, y_buffer, CL_TRUE, 0, bytes, y, 0, NULL, NULL);
    clReleaseMemObject(x_buffer);
}
