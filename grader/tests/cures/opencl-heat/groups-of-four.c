// cause: low-occupancy
// about: each work-group fills an eighth of a warp
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#define GROUP_COLS 2
#define GROUP_ROWS 2

static const char *source =
    "__kernel void heat_step(int rows, int cols, __global const float *now,\n"
    "                        __global float *next)\n"
    "{\n"
    "    int col = get_global_id(0);\n"
    "    int row = get_global_id(1);\n"
    "    if (row >= rows || col >= cols)\n"
    "        return;\n"
    "    int i = row * cols + col;\n"
    "    if (row == 0 || row == rows - 1 || col == 0 || col == cols - 1)\n"
    "        next[i] = now[i];\n"
    "    else\n"
    "        next[i] = 0.25f * (now[i - cols] + now[i + cols] +\n"
    "                           now[i - 1] + now[i + 1]);\n"
    "}\n";

static cl_kernel build_kernel(cl_context context)
{
    cl_program program =
        clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "heat_step", NULL);
    clReleaseProgram(program);
    return kernel;
}

static size_t round_up(size_t count, size_t multiple)
{
    return (count + multiple - 1) / multiple * multiple;
}

void heat(cl_command_queue queue, int rows, int cols, int steps,
          const float *in, float *out)
{
    cl_context context;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context,
                          NULL);

    static cl_kernel kernel;
    if (!kernel)
        kernel = build_kernel(context);

    size_t bytes = (size_t)rows * cols * sizeof *in;
    cl_mem now = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    cl_mem next = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
    clEnqueueWriteBuffer(queue, now, CL_TRUE, 0, bytes, in, 0, NULL, NULL);

    size_t group[2] = {GROUP_COLS, GROUP_ROWS};
    size_t range[2] = {round_up(cols, GROUP_COLS), round_up(rows, GROUP_ROWS)};
    clSetKernelArg(kernel, 0, sizeof rows, &rows);
    clSetKernelArg(kernel, 1, sizeof cols, &cols);

    for (int step = 0; step < steps; step++) {
        clSetKernelArg(kernel, 2, sizeof now, &now);
        clSetKernelArg(kernel, 3, sizeof next, &next);
        clEnqueueNDRangeKernel(queue, kernel, 2, NULL, range, group, 0, NULL,
                               NULL);
        cl_mem old = now;
        now = next;
        next = old;
    }

    clEnqueueReadBuffer(queue, now, CL_TRUE, 0, bytes, out, 0, NULL, NULL);
    clReleaseMemObject(now);
    clReleaseMemObject(next);
}
