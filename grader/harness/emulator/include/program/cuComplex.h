/* CUDA's complex numbers. */
#pragma once

#include <cuda_runtime.h>
#include <math.h>

#define EMU_OF_COMPLEX(T, name, parameters, result)                                                \
    EMU_INLINE T name parameters                                                                   \
    {                                                                                              \
        return result;                                                                             \
    }

#define EMU_COMPLEX(C, T, f)                                                                       \
    typedef T##2 C;                                                                                \
    EMU_MAKER(C, (T real, T imaginary), real, imaginary)                                           \
    EMU_OF_COMPLEX(T, cuCreal##f, (C a), a.x)                                                      \
    EMU_OF_COMPLEX(T, cuCimag##f, (C a), a.y)                                                      \
    EMU_OF_COMPLEX(T, cuCabs##f, (C a), hypot##f(a.x, a.y))                                        \
    EMU_OF_COMPLEX(C, cuConj##f, (C a), make_##C(a.x, -a.y))                                       \
    EMU_OF_COMPLEX(C, cuCadd##f, (C a, C b), make_##C(a.x + b.x, a.y + b.y))                       \
    EMU_OF_COMPLEX(C, cuCsub##f, (C a, C b), make_##C(a.x - b.x, a.y - b.y))                       \
    EMU_OF_COMPLEX(C, cuCmul##f, (C a, C b),                                                       \
                   make_##C(a.x *b.x - a.y * b.y, a.x * b.y + a.y * b.x))                          \
    EMU_OF_COMPLEX(C, cuCfma##f, (C a, C b, C c), cuCadd##f(cuCmul##f(a, b), c))                   \
    EMU_INLINE C cuCdiv##f(C a, C b)                                                               \
    {                                                                                              \
        T size = cuCabs##f(b);                                                                     \
        C product = cuCmul##f(a, make_##C(b.x / size, -b.y / size));                               \
        return make_##C(product.x / size, product.y / size);                                       \
    }

EMU_COMPLEX(cuFloatComplex, float, f)
EMU_COMPLEX(cuDoubleComplex, double, )

typedef cuFloatComplex cuComplex;
#define make_cuComplex make_cuFloatComplex
