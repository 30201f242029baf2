/* What CUDA adds to the C library's mathematics. The fast forms are as exact as the plain ones. */
#pragma once

#define EMU_FUNCTION(T, name, parameters, result)                                                  \
    EMU_INLINE T name parameters                                                                   \
    {                                                                                              \
        return result;                                                                             \
    }

/* Not templates, so that they win over std::min and over a program's own templates. */
#define EMU_EXTREMES(T, A, B)                                                                      \
    EMU_FUNCTION(T, min, (A a, B b), (T)b < (T)a || a != a ? (T)b : (T)a)                          \
    EMU_FUNCTION(T, max, (A a, B b), (T)b > (T)a || a != a ? (T)b : (T)a)

#define EMU_MIXED_EXTREMES(Narrow, Wide)                                                           \
    EMU_EXTREMES(Narrow, Narrow, Narrow)                                                           \
    EMU_EXTREMES(Wide, Wide, Wide)                                                                 \
    EMU_EXTREMES(Wide, Narrow, Wide)                                                               \
    EMU_EXTREMES(Wide, Wide, Narrow)

EMU_MIXED_EXTREMES(int, unsigned)
EMU_MIXED_EXTREMES(long, unsigned long)
EMU_MIXED_EXTREMES(long long, unsigned long long)
EMU_MIXED_EXTREMES(float, double)
EMU_FUNCTION(unsigned, umin, (unsigned a, unsigned b), min(a, b))
EMU_FUNCTION(unsigned, umax, (unsigned a, unsigned b), max(a, b))
EMU_FUNCTION(long long, llmin, (long long a, long long b), min(a, b))
EMU_FUNCTION(long long, llmax, (long long a, long long b), max(a, b))
EMU_FUNCTION(unsigned long long, ullmin, (unsigned long long a, unsigned long long b), min(a, b))
EMU_FUNCTION(unsigned long long, ullmax, (unsigned long long a, unsigned long long b), max(a, b))

/* Newer C libraries declare some of these, and all declare names such as __expf: so macros. */
#define rsqrtf __emu_rsqrtf
#define rsqrt __emu_rsqrt
#define sinpif __emu_sinpif
#define cospif __emu_cospif
#define sinpi __emu_sinpi
#define cospi __emu_cospi
#define __expf __emu_expf
#define __exp10f __emu_exp10f
#define __logf __emu_logf
#define __log2f __emu_log2f
#define __log10f __emu_log10f
#define __sinf __emu_sinf
#define __cosf __emu_cosf
#define __tanf __emu_tanf
#define __sincosf __emu_sincosf
#define __powf __emu_powf

EMU_FUNCTION(float, __expf, (float x), expf(x))
EMU_FUNCTION(float, __exp10f, (float x), exp10f(x))
EMU_FUNCTION(float, __logf, (float x), logf(x))
EMU_FUNCTION(float, __log2f, (float x), log2f(x))
EMU_FUNCTION(float, __log10f, (float x), log10f(x))
EMU_FUNCTION(float, __sinf, (float x), sinf(x))
EMU_FUNCTION(float, __cosf, (float x), cosf(x))
EMU_FUNCTION(float, __tanf, (float x), tanf(x))
EMU_FUNCTION(void, __sincosf, (float x, float *s, float *c), (void)(*s = sinf(x), *c = cosf(x)))
EMU_FUNCTION(float, __powf, (float x, float y), powf(x, y))
EMU_FUNCTION(float, rsqrtf, (float x), 1 / sqrtf(x))
EMU_FUNCTION(double, rsqrt, (double x), 1 / sqrt(x))
EMU_FUNCTION(float, sinpif, (float x), sin(M_PI *x))
EMU_FUNCTION(float, cospif, (float x), cos(M_PI *x))
EMU_FUNCTION(double, sinpi, (double x), sin(M_PI *x))
EMU_FUNCTION(double, cospi, (double x), cos(M_PI *x))
EMU_FUNCTION(float, fdividef, (float x, float y), x / y)
EMU_FUNCTION(float, __fdividef, (float x, float y), x / y)
EMU_FUNCTION(float, __saturatef, (float x), fminf(fmaxf(x, 0), 1))

#define EMU_EXTRA_FUNCTIONS(T, f)                                                                  \
    EMU_FUNCTION(T, rcbrt##f, (T x), 1 / cbrt(x))                                                  \
    EMU_FUNCTION(T, rhypot##f, (T x, T y), 1 / hypot(x, y))                                        \
    EMU_FUNCTION(T, norm3d##f, (T x, T y, T z), hypot(hypot(x, y), z))                             \
    EMU_FUNCTION(T, norm4d##f, (T x, T y, T z, T w), hypot(hypot(x, y), hypot(z, w)))              \
    EMU_FUNCTION(T, rnorm3d##f, (T x, T y, T z), 1 / norm3d##f(x, y, z))                           \
    EMU_FUNCTION(T, rnorm4d##f, (T x, T y, T z, T w), 1 / norm4d##f(x, y, z, w))                   \
    EMU_FUNCTION(T, normcdf##f, (T x), erfc(-x *M_SQRT1_2) / 2)                                    \
    EMU_FUNCTION(void, sincospi##f, (T x, T * s, T * c), (void)(*s = sinpi(x), *c = cospi(x)))

EMU_EXTRA_FUNCTIONS(float, f)
EMU_EXTRA_FUNCTIONS(double, )

#define EMU_ROUNDED_TO_NEAREST(letter, T)                                                          \
    EMU_FUNCTION(T, __##letter##add_rn, (T x, T y), x + y)                                         \
    EMU_FUNCTION(T, __##letter##sub_rn, (T x, T y), x - y)                                         \
    EMU_FUNCTION(T, __##letter##mul_rn, (T x, T y), (x)*y)                                         \
    EMU_FUNCTION(T, __##letter##div_rn, (T x, T y), x / y)                                         \
    EMU_FUNCTION(T, __##letter##rcp_rn, (T x), 1 / x)                                              \
    EMU_FUNCTION(T, __##letter##sqrt_rn, (T x), sqrt(x))

EMU_ROUNDED_TO_NEAREST(f, float)
EMU_ROUNDED_TO_NEAREST(d, double)
EMU_FUNCTION(float, __frsqrt_rn, (float x), rsqrt(x))
EMU_FUNCTION(float, __fmaf_rn, (float x, float y, float z), fmaf(x, y, z))
EMU_FUNCTION(double, __fma_rn, (double x, double y, double z), fma(x, y, z))

#define EMU_TO_INTEGER(name, From, To)                                                             \
    EMU_FUNCTION(To, name##_rn, (From x), (To)rint(x))                                             \
    EMU_FUNCTION(To, name##_rz, (From x), (To)x)                                                   \
    EMU_FUNCTION(To, name##_rd, (From x), (To)floor(x))                                            \
    EMU_FUNCTION(To, name##_ru, (From x), (To)ceil(x))

EMU_TO_INTEGER(__float2int, float, int)
EMU_TO_INTEGER(__float2uint, float, unsigned)
EMU_TO_INTEGER(__float2ll, float, long long)
EMU_TO_INTEGER(__double2int, double, int)
EMU_TO_INTEGER(__double2ll, double, long long)
EMU_FUNCTION(float, __int2float_rn, (int x), x)
EMU_FUNCTION(float, __uint2float_rn, (unsigned x), x)
EMU_FUNCTION(float, __ll2float_rn, (long long x), x)
EMU_FUNCTION(float, __ull2float_rn, (unsigned long long x), x)
EMU_FUNCTION(double, __uint2double_rn, (unsigned x), x)
EMU_FUNCTION(double, __ll2double_rn, (long long x), x)
EMU_FUNCTION(float, __double2float_rn, (double x), x)
EMU_FUNCTION(double, __int2double_rn, (int x), x)

#define EMU_SAME_BITS(name, From, To)                                                              \
    EMU_FUNCTION(To, name, (From x), __emu::from_bits<To>(__emu::to_bits(x)))

EMU_SAME_BITS(__float_as_int, float, int)
EMU_SAME_BITS(__float_as_uint, float, unsigned)
EMU_SAME_BITS(__int_as_float, int, float)
EMU_SAME_BITS(__uint_as_float, unsigned, float)
EMU_SAME_BITS(__double_as_longlong, double, long long)
EMU_SAME_BITS(__longlong_as_double, long long, double)

EMU_FUNCTION(int, __popc, (unsigned x), __builtin_popcount(x))
EMU_FUNCTION(int, __popcll, (unsigned long long x), __builtin_popcountll(x))
EMU_FUNCTION(int, __ffs, (int x), __builtin_ffs(x))
EMU_FUNCTION(int, __ffsll, (long long x), __builtin_ffsll(x))
EMU_FUNCTION(int, __clz, (int x), x ? __builtin_clz(x) : 32)
EMU_FUNCTION(int, __clzll, (long long x), x ? __builtin_clzll(x) : 64)
EMU_FUNCTION(int, __mul24, (int x, int y), (x << 8 >> 8) * (y << 8 >> 8))
EMU_FUNCTION(unsigned, __umul24, (unsigned x, unsigned y), (x & 0xffffff) * (y & 0xffffff))
EMU_FUNCTION(int, __mulhi, (int x, int y), (long long)x *y >> 32)
EMU_FUNCTION(unsigned, __umulhi, (unsigned x, unsigned y), (unsigned long long)x *y >> 32)
EMU_FUNCTION(unsigned long long, __umul64hi, (unsigned long long x, unsigned long long y),
             (unsigned __int128)x *y >> 64)
EMU_FUNCTION(unsigned, __funnelshift_l, (unsigned low, unsigned high, unsigned shift),
             ((uint64_t)high << 32 | low) << (shift & 31) >> 32)
EMU_FUNCTION(unsigned, __funnelshift_r, (unsigned low, unsigned high, unsigned shift),
             ((uint64_t)high << 32 | low) >> (shift & 31))
EMU_FUNCTION(long long, clock64, (), clock())

inline unsigned __brev(unsigned x)
{
    unsigned reversed = 0;
    for (int bit = 0; bit < 32; bit++)
        reversed = reversed << 1 | (x >> bit & 1);
    return reversed;
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    unsigned result = 0;
    for (int byte = 0; byte < 4; byte++)
        result |= (unsigned)(((uint64_t)high << 32 | low) >> 8 * (selector >> 4 * byte & 7) & 0xff)
                  << 8 * byte;
    return result;
}
