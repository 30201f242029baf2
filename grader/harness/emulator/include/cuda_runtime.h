/* CUDA for g++ and the emulator. Like nvcc, the grader includes this before the first line of a
 * CUDA file. A C or C++ file, which has EMU_HOST_FILE, includes it itself and gets no device code.
 */
#pragma once

#include <stddef.h>

#ifndef EMU_HOST_FILE
#include "emu/copies.h"

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_ARCH__ (10 * EMU_CAPABILITY)
#endif

#define CUDART_VERSION 12000
#define CUDA_VERSION CUDART_VERSION
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__

#ifdef EMU_MARK_SPACES
#include "emu/spaces.h"
#define __global__ __align__(EMU_KERNEL_MARK)
#define __device__ __align__(EMU_DEVICE_MARK)
#else
/* As by nvcc, a kernel's calls are inlined. g++ does not instrument a structure that goes straight
 * between memory and a call. */
#define __global__ __attribute__((flatten))
#define __device__
#endif

#define __host__
#define __constant__ __device__
#define __grid_constant__
#define __managed__ __device__ __attribute__((section("emu_managed")))
#define __shared__ thread_local __attribute__((used, aligned(EMU_SHARED_SPACING)))
#define __forceinline__ inline
#define __noinline__
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_assume(condition) ((void)0)

/* Inlined, so that an address in one of these leads to the learner's line. */
#ifdef __cplusplus
#define EMU_INLINE inline __attribute__((always_inline, artificial))
#else
#define EMU_INLINE static __inline__ __attribute__((always_inline, artificial))
#endif

#include "emu/abi.h"
#include "emu/vectors.h"

#ifdef __cplusplus
#include "emu/overloads.h"
#endif
#ifdef EMU_PROGRAM
#include <emu/more_api.h>
#endif
#ifndef EMU_HOST_FILE
#include "emu/device.h"
#endif
