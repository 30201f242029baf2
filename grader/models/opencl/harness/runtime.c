/* OpenCL. The harness chooses the device, and the submission is given a queue for it. */
#include "checkers/device_calls.h"
#include "opencl_device.h"
#include "shared.h"

cl_command_queue sl_opencl_queue;

void sl_runtime_start(void)
{
    cl_device_id device = sl_opencl_device();
    cl_int error = CL_DEVICE_NOT_FOUND;
    cl_context context = device ? clCreateContext(NULL, 1, &device, NULL, NULL, &error) : NULL;
    if (context)
        sl_opencl_queue = clCreateCommandQueue(context, device, 0, &error);
    if (!sl_opencl_queue)
        sl_abort(SL_FAULT_MACHINE, "cannot open the OpenCL device: error %d", error);
}

void sl_runtime_prepare(void)
{
}

/* Oclgrind goes on after a fault. This ends the call, with the report in its output. */
static void stop_at_report(void)
{
    static char report[1 << 13];
    FILE *log = fopen(SL_OCLGRIND_LOG, "r");
    if (!log)
        return;
    size_t length = fread(report, 1, sizeof report - 1, log);
    fclose(log);
    if (length == 0)
        return;
    printf("\n%s\n", report);
    sl_abort(SL_FAULT_DEVICE, "see Oclgrind's report");
}

void sl_runtime_wait(void)
{
    sl_survey_end();
    sl_opencl_check_reads();
    cl_int error = clFinish(sl_opencl_queue);
    if (sl_checked)
        stop_at_report();
    if (error != CL_SUCCESS)
        sl_abort(SL_FAULT_DEVICE, "OpenCL error %d", error);
    sl_opencl_check_buffers();
    sl_opencl_check_leaks();
}
