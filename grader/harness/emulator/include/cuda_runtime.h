/* CUDA for g++ and the emulator. Like nvcc, the grader includes this before the first line. */
#pragma once

#include <stddef.h>

/* The compiler does not instrument these, so they go through the emulator. */
extern "C" {
void *memcpy(void *__restrict, const void *__restrict, size_t) noexcept __asm__("emu_memmove");
void *memmove(void *, const void *, size_t) noexcept __asm__("emu_memmove");
void *memset(void *, int, size_t) noexcept __asm__("emu_memset");
}
/* As std::copy and std::fill call them. */
#define __builtin_memmove ::memmove
#define __builtin_memset ::memset

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <type_traits>

#define __CUDACC__ 1
#define __CUDA_ARCH__ (10 * EMU_CAPABILITY)
#define CUDART_VERSION 12000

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
#define EMU_INLINE inline __attribute__((always_inline, artificial))

#include "emu/abi.h"
#include "emu/atomics.h"
#include "emu/launch.h"
#include "emu/maths.h"
#include "emu/overloads.h"
#include "emu/vectors.h"
#include "emu/warp.h"
