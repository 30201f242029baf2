/* cuRAND's default generator for kernels, which is Marsaglia's XORWOW. The whole numbers are the
 * GPU's, so a port can be compared with its run there. */
#pragma once

#include <cuda_runtime.h>

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    int has_float, has_double; /* of the normal numbers, which come in pairs */
    float spare_float;
    double spare_double;
} curandStateXORWOW_t, curandState, curandState_t;

#ifndef EMU_HOST_FILE
/* Advances `v` by count * 2^exponent steps. */
extern "C" void emu_xorwow_skip(unsigned v[5], unsigned long long count, int exponent);

EMU_INLINE void __emu_skip(curandState *state, unsigned long long count, int exponent)
{
    curandState moved = *state;
    emu_xorwow_skip(moved.v, count, exponent);
    moved.d += exponent ? 0 : 362437 * (unsigned)count;
    *state = moved;
}

EMU_FUNCTION(void, skipahead, (unsigned long long count, curandState *state),
             __emu_skip(state, count, 0))
EMU_FUNCTION(void, skipahead_sequence, (unsigned long long count, curandState *state),
             __emu_skip(state, count, 67))

EMU_INLINE void curand_init(unsigned long long seed, unsigned long long sequence,
                            unsigned long long offset, curandState *state)
{
    unsigned low = 1099087573U * ((unsigned)seed ^ 0xaad26b49U);
    unsigned high = 2591861531U * ((unsigned)(seed >> 32) ^ 0xf7dcefddU);
    curandState fresh = {
        6615241 + low + high,
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
    skipahead_sequence(sequence, &fresh);
    skipahead(offset, &fresh);
    *state = fresh;
}

EMU_INLINE unsigned curand(curandState *state)
{
    unsigned *v = state->v, first = v[0] ^ v[0] >> 2, last = v[4];
    for (int i = 0; i < 4; i++)
        v[i] = v[i + 1];
    v[4] = last ^ last << 4 ^ first ^ first << 1;
    return v[4] + (state->d += 362437);
}

/* These two exclude 0 and include 1. */
EMU_FUNCTION(float, curand_uniform, (curandState * state), curand(state) * 0x1p-32f + 0x1p-33f)

EMU_INLINE double curand_uniform_double(curandState *state)
{
    unsigned long long low = curand(state), high = curand(state);
    return (low ^ high << 21) * 0x1p-53 + 0x1p-54;
}

/* By the Box-Muller transform. */
#define EMU_NORMAL(T, suffix)                                                                      \
    EMU_INLINE T##2 curand_normal2##suffix(curandState *state)                                     \
    {                                                                                              \
        T radius = sqrt(-2 * log(curand_uniform##suffix(state)));                                  \
        T angle = 2 * M_PI * curand_uniform##suffix(state);                                        \
        return make_##T##2(radius * sin(angle), radius * cos(angle));                              \
    }                                                                                              \
    EMU_INLINE T curand_normal##suffix(curandState *state)                                         \
    {                                                                                              \
        if (!(state->has_##T ^= 1))                                                                \
            return state->spare_##T;                                                               \
        T##2 pair = curand_normal2##suffix(state);                                                 \
        state->spare_##T = pair.y;                                                                 \
        return pair.x;                                                                             \
    }                                                                                              \
    EMU_FUNCTION(T, curand_log_normal##suffix, (curandState * state, T mean, T deviation),         \
                 exp(mean + deviation * curand_normal##suffix(state)))

EMU_NORMAL(float, )
EMU_NORMAL(double, _double)
#endif
