/* Skips ahead in XORWOW's sequence. A step is a linear map of 160 bits, so 2^k steps are a matrix
 * that k squarings give. */
#include "emulator/program.h"

#include <string.h>

#define WORDS 5
#define BITS (32 * WORDS)
#define POWERS (67 + 64)

typedef struct {
    uint32_t words[WORDS];
} State;

/* Where each single bit goes in 2^k steps. */
static State powers[POWERS][BITS];
static int known_powers;

static State step(State old)
{
    uint32_t first = old.words[0] ^ old.words[0] >> 2, last = old.words[WORDS - 1];
    return (State){
        {old.words[1], old.words[2], old.words[3], last, last ^ last << 4 ^ first ^ first << 1}};
}

static State apply(const State *matrix, State state)
{
    State result = {{0}};
    for (int word = 0; word < WORDS; word++)
        for (EACH_LANE(bit, state.words[word]))
            for (int i = 0; i < WORDS; i++)
                result.words[i] ^= matrix[32 * word + (int)bit].words[i];
    return result;
}

static const State *power(int exponent)
{
    for (; known_powers <= exponent; known_powers++) {
        for (int bit = 0; bit < BITS; bit++) {
            State single = {{0}};
            single.words[bit / 32] = 1U << bit % 32;
            powers[known_powers][bit] =
                known_powers ? apply(powers[known_powers - 1], powers[known_powers - 1][bit])
                             : step(single);
        }
    }
    return powers[exponent];
}

void emu_xorwow_skip(unsigned v[WORDS], unsigned long long count, int exponent)
{
    State state;
    memcpy(&state, v, sizeof state);
    for (; count; count >>= 1, exponent++)
        if (count & 1)
            state = apply(power(exponent), state);
    memcpy(v, &state, sizeof state);
}
