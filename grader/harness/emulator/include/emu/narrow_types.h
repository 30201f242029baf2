/*
 * What half precision and bfloat16 share. Each operation works in double precision and rounds once,
 * so it loses as many digits as it does on a GPU.
 *
 * In these macros `One` is the type of one value, and `Pair` that of two, such as half2.
 */
#pragma once

#include "narrow.h"

#define EMU_NARROW_TYPES(One, Pair, format)                                                        \
    struct One {                                                                                   \
        unsigned short __x;                                                                        \
        One() = default;                                                                           \
        template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>                     \
        EMU_INLINE One(T value, EmuRounding rounding = EMU_TO_NEAREST)                             \
            : __x(emu_narrow(value, format, rounding))                                             \
        {                                                                                          \
        }                                                                                          \
        EMU_INLINE operator float() const                                                          \
        {                                                                                          \
            return emu_widen(__x, format);                                                         \
        }                                                                                          \
    };                                                                                             \
    struct alignas(4) Pair {                                                                       \
        One x, y;                                                                                  \
        Pair() = default;                                                                          \
        EMU_INLINE Pair(One low, One high) : x(low), y(high)                                       \
        {                                                                                          \
        }                                                                                          \
    };

#define EMU_NARROW_UNARY(One, Pair, name, pair_name, function)                                     \
    EMU_FUNCTION(One, name, (One a), function((double)a))                                          \
    EMU_FUNCTION(Pair, pair_name, (Pair a), Pair(name(a.x), name(a.y)))

#define EMU_NARROW_BINARY(One, Pair, name, pair_name, result)                                      \
    EMU_FUNCTION(One, name, (One a, One b), result)                                                \
    EMU_FUNCTION(Pair, pair_name, (Pair a, Pair b), Pair(name(a.x, b.x), name(a.y, b.y)))

#define EMU_NARROW_OPERATOR(One, Pair, name, pair_name, sign)                                      \
    EMU_NARROW_BINARY(One, Pair, name, pair_name, (double)a sign(double) b)                        \
    EMU_NARROW_BINARY(One, Pair, operator sign, operator sign, name(a, b))                         \
    EMU_FUNCTION(One &, operator sign##=, (One & a, One b), a = a sign b)                          \
    EMU_FUNCTION(Pair &, operator sign##=, (Pair & a, Pair b), a = a sign b)

#define EMU_NARROW_COMPARISON(One, Pair, name, sign)                                               \
    EMU_FUNCTION(bool, name, (One a, One b), (float)a sign(float) b)                               \
    EMU_FUNCTION(bool, operator sign, (One a, One b), name(a, b))                                  \
    EMU_FUNCTION(Pair, name##2, (Pair a, Pair b), Pair(a.x sign b.x, a.y sign b.y))

#define EMU_NARROW_SHUFFLE(name, T)                                                                \
    EMU_FUNCTION(T, name, (unsigned mask, T value, int operand, int width = warpSize),             \
                 __emu::from_bits<T>(name(mask, __emu::to_bits(value), operand, width)))

#define EMU_NARROW_COOPERATION(T)                                                                  \
    EMU_ATOMIC_AS(atomicAdd, emu_atomic_begin, T, EMU_SUM, (old + value), T value)                 \
    EMU_NARROW_SHUFFLE(__shfl_sync, T)                                                             \
    EMU_NARROW_SHUFFLE(__shfl_up_sync, T)                                                          \
    EMU_NARROW_SHUFFLE(__shfl_down_sync, T)                                                        \
    EMU_NARROW_SHUFFLE(__shfl_xor_sync, T)

/* CUDA gives these the same names in both formats. */
#define EMU_NARROW_FUNCTIONS(One, Pair)                                                            \
    EMU_NARROW_OPERATOR(One, Pair, __hadd, __hadd2, +)                                             \
    EMU_NARROW_OPERATOR(One, Pair, __hsub, __hsub2, -)                                             \
    EMU_NARROW_OPERATOR(One, Pair, __hmul, __hmul2, *)                                             \
    EMU_NARROW_OPERATOR(One, Pair, __hdiv, __h2div, /)                                             \
    EMU_NARROW_BINARY(One, Pair, __hmin, __hmin2, fminf(a, b))                                     \
    EMU_NARROW_BINARY(One, Pair, __hmax, __hmax2, fmaxf(a, b))                                     \
    EMU_FUNCTION(One, __hfma, (One a, One b, One c), (double)a *(double)b + (double)c)             \
    EMU_FUNCTION(Pair, __hfma2, (Pair a, Pair b, Pair c),                                          \
                 Pair(__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)))                               \
    EMU_NARROW_COMPARISON(One, Pair, __heq, ==)                                                    \
    EMU_NARROW_COMPARISON(One, Pair, __hne, !=)                                                    \
    EMU_NARROW_COMPARISON(One, Pair, __hlt, <)                                                     \
    EMU_NARROW_COMPARISON(One, Pair, __hle, <=)                                                    \
    EMU_NARROW_COMPARISON(One, Pair, __hgt, >)                                                     \
    EMU_NARROW_COMPARISON(One, Pair, __hge, >=)                                                    \
    EMU_NARROW_UNARY(One, Pair, __hneg, __hneg2, -)                                                \
    EMU_NARROW_UNARY(One, Pair, operator-, operator-, -)                                           \
    EMU_NARROW_UNARY(One, Pair, __habs, __habs2, fabs)                                             \
    EMU_NARROW_UNARY(One, Pair, hrcp, h2rcp, 1 /)                                                  \
    EMU_NARROW_UNARY(One, Pair, hsqrt, h2sqrt, sqrt)                                               \
    EMU_NARROW_UNARY(One, Pair, hrsqrt, h2rsqrt, rsqrt)                                            \
    EMU_NARROW_UNARY(One, Pair, hexp, h2exp, exp)                                                  \
    EMU_NARROW_UNARY(One, Pair, hexp2, h2exp2, exp2)                                               \
    EMU_NARROW_UNARY(One, Pair, hlog, h2log, log)                                                  \
    EMU_NARROW_UNARY(One, Pair, hlog2, h2log2, log2)                                               \
    EMU_NARROW_UNARY(One, Pair, hsin, h2sin, sin)                                                  \
    EMU_NARROW_UNARY(One, Pair, hcos, h2cos, cos)                                                  \
    EMU_NARROW_UNARY(One, Pair, hfloor, h2floor, floor)                                            \
    EMU_NARROW_UNARY(One, Pair, hceil, h2ceil, ceil)                                               \
    EMU_NARROW_UNARY(One, Pair, hrint, h2rint, rint)                                               \
    EMU_NARROW_UNARY(One, Pair, htrunc, h2trunc, trunc)                                            \
    EMU_FUNCTION(bool, __hisnan, (One a), isnan((float)a))                                         \
    EMU_FUNCTION(int, __hisinf, (One a), __builtin_isinf_sign((float)a))                           \
    EMU_FUNCTION(float, __low2float, (Pair a), a.x)                                                \
    EMU_FUNCTION(float, __high2float, (Pair a), a.y)                                               \
    EMU_FUNCTION(Pair, __lowhigh2highlow, (Pair a), Pair(a.y, a.x))                                \
    EMU_NARROW_COOPERATION(One)                                                                    \
    EMU_NARROW_COOPERATION(Pair)

#define EMU_NARROW_ROUNDINGS(One, name, From)                                                      \
    EMU_FUNCTION(One, name##_rn, (From x), x)                                                      \
    EMU_FUNCTION(One, name##_rz, (From x), One(x, EMU_TO_ZERO))                                    \
    EMU_FUNCTION(One, name##_rd, (From x), One(x, EMU_DOWN))                                       \
    EMU_FUNCTION(One, name##_ru, (From x), One(x, EMU_UP))

/* These hold the format's name, as `word`. */
#define EMU_NARROW_CONVERSIONS(One, Pair, word)                                                    \
    EMU_FUNCTION(One, __float2##word, (float x), x)                                                \
    EMU_FUNCTION(One, __double2##word, (double x), x)                                              \
    EMU_NARROW_ROUNDINGS(One, __float2##word, float)                                               \
    EMU_NARROW_ROUNDINGS(One, __int2##word, int)                                                   \
    EMU_FUNCTION(One, __uint2##word##_rn, (unsigned x), x)                                         \
    EMU_FUNCTION(float, __##word##2float, (One a), a)                                              \
    EMU_FUNCTION(int, __##word##2int_rn, (One a), (int)rintf(a))                                   \
    EMU_FUNCTION(int, __##word##2int_rz, (One a), (int)a)                                          \
    EMU_SAME_BITS(__##word##_as_short, One, short)                                                 \
    EMU_SAME_BITS(__##word##_as_ushort, One, unsigned short)                                       \
    EMU_SAME_BITS(__short_as_##word, short, One)                                                   \
    EMU_SAME_BITS(__ushort_as_##word, unsigned short, One)                                         \
    EMU_FUNCTION(One, __low2##word, (Pair a), a.x)                                                 \
    EMU_FUNCTION(One, __high2##word, (Pair a), a.y)                                                \
    EMU_FUNCTION(Pair, make_##word##2, (One a, One b), Pair(a, b))                                 \
    EMU_FUNCTION(Pair, __halves2##word##2, (One a, One b), Pair(a, b))                             \
    EMU_FUNCTION(Pair, __##word##2##word##2, (One a), Pair(a, a))                                  \
    EMU_FUNCTION(Pair, __float2##word##2_rn, (float x), Pair(x, x))                                \
    EMU_FUNCTION(Pair, __floats2##word##2_rn, (float x, float y), Pair(x, y))                      \
    EMU_FUNCTION(Pair, __float22##word##2_rn, (float2 a), Pair(a.x, a.y))                          \
    EMU_FUNCTION(float2, __##word##22float2, (Pair a), make_float2(a.x, a.y))
