/* The calls of the runtime that only whole programs have, for both C and C++. */
#pragma once

#include "more_abi.h"

#define cudaCpuDeviceId (-1)
#define cudaMemAttachSingle 4
#define cudaEventInterprocess 4
#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceBlockingSync 4
#define cudaDeviceMapHost 8

enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess,
};

enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };

enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte,
};

enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1,
    cudaMemAdviseUnsetReadMostly,
    cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation,
    cudaMemAdviseSetAccessedBy,
    cudaMemAdviseUnsetAccessedBy,
};

enum cudaMemLocationType {
    cudaMemLocationTypeInvalid,
    cudaMemLocationTypeDevice,
    cudaMemLocationTypeHost
};

struct cudaMemLocation {
    enum cudaMemLocationType type;
    int id;
};

struct cudaPointerAttributes {
    enum cudaMemoryType type;
    int device;
    void *devicePointer, *hostPointer;
};

struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion;
};

/* Hints and settings, which change no result. */
#define EMU_HINT(name, ...)                                                                        \
    EMU_INLINE cudaError_t name(__VA_ARGS__)                                                       \
    {                                                                                              \
        return cudaSuccess;                                                                        \
    }

EMU_HINT(cudaSetDeviceFlags, unsigned flags)
EMU_HINT(cudaDeviceSetLimit, enum cudaLimit limit, size_t value)
EMU_HINT(cudaDeviceSetCacheConfig, enum cudaFuncCache preference)
EMU_HINT(cudaDeviceSetSharedMemConfig, enum cudaSharedMemConfig banks)
EMU_HINT(cudaMemAdvise, const void *memory, size_t size, enum cudaMemoryAdvise advice, int device)
EMU_HINT(cudaMemPrefetchAsync, const void *memory, size_t size, int device,
         cudaStream_t stream EMU_DEFAULT(0))
EMU_HINT(cudaStreamAttachMemAsync, cudaStream_t stream, void *memory, size_t size EMU_DEFAULT(0),
         unsigned flags EMU_DEFAULT(0))

#define EMU_ANSWER(name, value, ...)                                                               \
    EMU_INLINE cudaError_t name(__VA_ARGS__)                                                       \
    {                                                                                              \
        *answer = (value);                                                                         \
        return cudaSuccess;                                                                        \
    }

EMU_ANSWER(cudaDriverGetVersion, CUDART_VERSION, int *answer)
EMU_ANSWER(cudaRuntimeGetVersion, CUDART_VERSION, int *answer)
EMU_ANSWER(cudaGetDeviceFlags, cudaDeviceMapHost, unsigned *answer)
EMU_ANSWER(cudaChooseDevice, 0, int *answer, const struct cudaDeviceProp *wanted)
EMU_ANSWER(cudaDeviceCanAccessPeer, 0, int *answer, int device, int peer)
EMU_ANSWER(cudaDeviceGetLimit, limit == cudaLimitStackSize ? 1024 : 8 << 20, size_t *answer,
           enum cudaLimit limit)

/* Names that CUDA 13 has removed. Where nvcc is installed, it decides whether they may be used. */
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset
#define cudaThreadSetLimit cudaDeviceSetLimit
#define cudaThreadSetCacheConfig cudaDeviceSetCacheConfig

EMU_INLINE cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = 0;
    if (greatest)
        *greatest = -5;
    return cudaSuccess;
}

/* There is one device, so it has no peer. */
EMU_INLINE cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    return cudaErrorInvalidDevice;
}

EMU_INLINE cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    return cudaErrorInvalidDevice;
}

EMU_INLINE cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device,
                                      size_t size)
{
    return to_device || from_device ? cudaErrorInvalidDevice
                                    : cudaMemcpy(to, from, size, cudaMemcpyDeviceToDevice);
}

EMU_INLINE cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *found,
                                                const void *memory)
{
    found->type = emu_memory_type(memory);
    found->device = found->type == cudaMemoryTypeUnregistered ? -2 : 0;
    found->devicePointer = found->type == cudaMemoryTypeUnregistered ? NULL : (void *)memory;
    found->hostPointer = found->type == cudaMemoryTypeDevice ? NULL : (void *)memory;
    return cudaSuccess;
}

#ifdef __cplusplus
/* CUDA 13's forms. */
EMU_HINT(cudaMemAdvise, const void *, size_t, cudaMemoryAdvise, cudaMemLocation)
EMU_HINT(cudaMemPrefetchAsync, const void *, size_t, cudaMemLocation, unsigned, cudaStream_t = 0)

/* Registers and __shared__ variables are not known here. */
template <class Kernel>
EMU_INLINE cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *found, Kernel *)
{
    *found = {0, 0, 0, 1024, 32, EMU_CAPABILITY, EMU_CAPABILITY};
    return cudaSuccess;
}

template <class T> EMU_INLINE cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol)
{
    return emu_symbol_size(size, (const void *)&symbol);
}

EMU_INLINE cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags)
{
    return cudaEventCreateWithFlags(event, flags);
}

typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void *data);

EMU_INLINE cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                             void *data, unsigned)
{
    auto call = [=] { callback(stream, cudaSuccess, data); };
    return cudaLaunchHostFunc(
        stream, [](void *stored) { (*(decltype(call) *)stored)(); }, &call);
}

#include "pitched.h"
#endif
