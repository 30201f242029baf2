// expect: wrong
// cause: not-copied-back
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <string.h>
static const char *src = "kernel void run(ulong n, float a, global const float *x, global float *y) {\n"
 " size_t i = get_global_id(0);\n if (i < n) y[i] += a*x[i];\n}";
void saxpy(cl_command_queue queue, size_t n, float a, const float *x, float *y)
{
    cl_context cx; clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof cx, &cx, NULL);
    static cl_kernel k;
    if (!k) {
        cl_program p = clCreateProgramWithSource(cx, 1, &src, NULL, NULL);
        clBuildProgram(p, 0, NULL, "", NULL, NULL);
        k = clCreateKernel(p, "run", NULL); clReleaseProgram(p);
    }
    size_t sz = n * sizeof(float); cl_ulong N = n;
    cl_mem X = clCreateBuffer(cx, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, sz, (void *)x, NULL);
    cl_mem Y = clCreateBuffer(cx, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, sz, y, NULL);
    clSetKernelArg(k, 0, sizeof N, &N); clSetKernelArg(k, 1, sizeof a, &a);
    clSetKernelArg(k, 2, sizeof X, &X); clSetKernelArg(k, 3, sizeof Y, &Y);
    clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL);
    clFinish(queue);
    clReleaseMemObject(X); clReleaseMemObject(Y);
}
