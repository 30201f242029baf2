/* dim3, and float4 and its kin, for both C and C++. */
#pragma once

#ifdef __cplusplus
struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z)
    {
    }
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z)
    {
    }
    constexpr operator uint3() const
    {
        return {x, y, z};
    }
};
#else
typedef struct dim3 {
    unsigned x, y, z;
} dim3;
#endif

#define EMU_VECTOR(name, alignment, T, ...)                                                        \
    typedef struct __align__(alignment) name                                                       \
    {                                                                                              \
        T __VA_ARGS__;                                                                             \
    }                                                                                              \
    name;

#define EMU_MAKER(name, parameters, ...)                                                           \
    EMU_INLINE name make_##name parameters                                                         \
    {                                                                                              \
        name made = {__VA_ARGS__};                                                                 \
        return made;                                                                               \
    }

/* Those of two and of four are aligned to their size, up to 16 bytes. */
#define EMU_VECTORS_BUT_3(name, T)                                                                 \
    EMU_VECTOR(name##1, sizeof(T), T, x)                                                           \
    EMU_VECTOR(name##2, 2 * sizeof(T), T, x, y)                                                    \
    EMU_VECTOR(name##4, sizeof(T) > 4 ? 16 : 4 * sizeof(T), T, x, y, z, w)                         \
    EMU_MAKER(name##1, (T x), x)                                                                   \
    EMU_MAKER(name##2, (T x, T y), x, y)                                                           \
    EMU_MAKER(name##3, (T x, T y, T z), x, y, z)                                                   \
    EMU_MAKER(name##4, (T x, T y, T z, T w), x, y, z, w)

#define EMU_VECTORS(name, T)                                                                       \
    EMU_VECTOR(name##3, sizeof(T), T, x, y, z)                                                     \
    EMU_VECTORS_BUT_3(name, T)

EMU_VECTORS(char, signed char)
EMU_VECTORS(uchar, unsigned char)
EMU_VECTORS(short, short)
EMU_VECTORS(ushort, unsigned short)
EMU_VECTORS(int, int)
EMU_VECTORS_BUT_3(uint, unsigned)
EMU_VECTORS(long, long)
EMU_VECTORS(ulong, unsigned long)
EMU_VECTORS(longlong, long long)
EMU_VECTORS(ulonglong, unsigned long long)
EMU_VECTORS(float, float)
EMU_VECTORS(double, double)
