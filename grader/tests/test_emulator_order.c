/* The order of streams, events and the host, as the emulator follows it. */
#include "tests/scenarios.h"

TestSuite(emulator_order, SANDBOXED);

/* `a` and `b` are blocking streams, and `n` is not. `p` is pinned, `m` managed and `h` pageable. */
static const char shared[] =
    "#include <algorithm>\n"
    "#define IN cudaMemcpyHostToDevice\n"
    "#define OUT cudaMemcpyDeviceToHost\n"
    "#define ON(stream, kernel, ...) kernel<<<1, 8, 0, stream>>>(__VA_ARGS__)\n"
    "__global__ void add(int *x) { x[threadIdx.x] += 1; }\n"
    "__global__ void move(int *to, const int *x) { to[threadIdx.x] = x[threadIdx.x] + 1; }\n"
    "__global__ void count(int *x) { atomicAdd(x, 1); }\n"
    "__global__ void flag(int *x) { *x = 1; }\n"
    "__global__ void bytes(int *x, int at) { ((char *)x)[2 * threadIdx.x + at] += 1; }\n"
    "__constant__ int factor; __managed__ int total[8];\n"
    "__global__ void scale(int *x) { x[threadIdx.x] = factor; }\n"
    "cudaStream_t a, b, n; cudaEvent_t e; int *p, *m, h[64], seen;\n"
    "void set_up() { cudaStreamCreate(&a); cudaStreamCreate(&b); cudaEventCreate(&e);\n"
    "    cudaStreamCreateWithFlags(&n, cudaStreamNonBlocking);\n"
    "    cudaMallocHost(&p, 256); cudaMallocManaged(&m, 256);\n"
    "    for (int i = 0; i < 64; i++) p[i] = m[i] = h[i] = i + 1; }";

#define MISSING(says, host)                                                                        \
    {                                                                                              \
        "missing-wait", says, "", "set_up(); " host                                                \
    }
#define ORDERED(host)                                                                              \
    {                                                                                              \
        NULL, NULL, "", "set_up(); " host                                                          \
    }

Test(emulator_order, finds_each_missing_wait_and_no_other)
{
    const Scenario scenarios[] = {
        MISSING("different streams", "ON(a, add, d); ON(b, add, d);"),
        MISSING("same stream", "cudaMemcpyAsync(d, p, 32, IN, a); ON(b, move, d + 8, d);"),
        MISSING("offsets", "ON(a, move, d + 8, d); cudaMemcpyAsync(d, p, 32, IN, b);"),
        MISSING("NonBlocking", "cudaMemset(d, 1, 32); ON(n, add, d);"),
        MISSING("NonBlocking", "ON(n, add, d); cudaMemcpy(h, d, 32, OUT);"),
        MISSING("NonBlocking", "ON(n, add, d); cudaStreamSynchronize(0); ON(0, add, d);"),
        MISSING("Keep this order", "cudaStreamWaitEvent(b, e); ON(a, add, d); "
                                   "cudaEventRecord(e, a); ON(b, add, d);"),
        MISSING("Keep this order", "cudaEventRecord(e, a); ON(a, add, d); "
                                   "cudaStreamWaitEvent(b, e); ON(b, add, d);"),
        MISSING("events of other streams",
                "cudaEventRecord(e, n); ON(a, add, d); cudaStreamWaitEvent(b, e); ON(b, add, d);"),
        MISSING("`factor`", "cudaMemcpyToSymbolAsync(factor, p, 4, 0, IN, a); ON(b, scale, d);"),
        MISSING("frees", "ON(a, add, d); cudaFreeAsync(d, b);"),
        MISSING("allocates", "cudaMallocAsync(&d, 32, a); ON(b, flag, d);"),
        MISSING("host code reads.*managed", "ON(0, add, m); seen = m[3];"),
        MISSING("host code reads", "ON(0, add, m); std::copy(m, m + 8, h);"),
        MISSING("host code reads.*`total`", "ON(0, add, total); seen = total[0];"),
        MISSING("host code reads.*pinned",
                "cudaMemcpyAsync(p, d, 32, OUT, a); cudaStreamSynchronize(b); seen = *p;"),
        MISSING("host code writes", "cudaMemcpyAsync(d, p, 32, IN, a); p[7] = 0;"),
        MISSING("host code reads",
                "cudaMemcpyAsync(p, d, 32, OUT, a); cudaStreamDestroy(a); seen = *p;"),
        MISSING("host code reads", "ON(a, add, m); cudaStreamQuery(a); seen = *m;"),
        MISSING("host code reads", "int r[8] = {1}; cudaHostRegister(r, 32, 0); "
                                   "cudaMemcpyAsync(r, d, 32, OUT, a); seen = *r;"),

        ORDERED("ON(a, add, d); ON(0, add, d); ON(b, add, d); cudaMemcpy(h, d, 32, OUT);"),
        ORDERED("ON(a, add, d); ON(b, add, d + 8); ON(a, bytes, d + 16, 0); "
                "ON(b, bytes, d + 16, 1);"),
        ORDERED("ON(a, move, d, p); ON(b, move, d + 8, p); seen = *p;"),
        ORDERED("ON(a, count, d); ON(b, count, d); ON(a, flag, d + 1); ON(b, flag, d + 1);"),
        ORDERED("ON(a, add, d); cudaEventRecord(e, a); cudaStreamWaitEvent(n, e); "
                "cudaEventRecord(e, n); cudaStreamWaitEvent(b, e); ON(b, add, d);"),
        ORDERED("ON(a, add, m); cudaEventRecord(e, a); ON(a, add, d); cudaEventSynchronize(e); "
                "seen = *m; ON(n, add, m);"),
        ORDERED("ON(a, add, m); cudaEventRecord(e); cudaEventSynchronize(e); seen = *m;"),
        ORDERED("ON(a, add, m); while (cudaStreamQuery(a) == cudaErrorNotReady); seen = *m;"),
        ORDERED("ON(a, add, m); cudaFree(d); seen = *m;"),
        ORDERED("ON(0, add, m); cudaMemcpy(h, d, 4, OUT); seen = *m;"),
        ORDERED("ON(a, flag, p + 9); while (*(volatile int *)(p + 9) != 1);"),
        ORDERED("cudaMemcpyAsync(d, h, 32, IN, a); h[0] = 9; cudaMemcpyAsync(h, d, 32, OUT, a); "
                "seen = *h;"),
        ORDERED("cudaMemcpyToSymbol(factor, p, 4); *p = 5; ON(n, scale, d);"),
        ORDERED("cudaMemcpyAsync(d, p, 48, IN, a); ON(a, move, d + 64, d + 4); "
                "cudaMemcpyAsync(d + 8, p + 8, 48, IN, b); ON(b, move, d + 72, d + 8);"),
        ORDERED("ON(a, add, m); cudaLaunchHostFunc(a, [](void *) { seen = *m; }, 0);"),
        ORDERED("ON(a, add, d); assert(!cudaDeviceReset()); "
                "set_up(); ON(a, add, m);"),
        {"", "freed", "", "cudaDeviceReset(); ON(0, add, d);"},
    };
    expect_scenarios(shared, scenarios, G_N_ELEMENTS(scenarios));
}
