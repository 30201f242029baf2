/* The arithmetic in a kernel that was built for the emulator, and what it would cost a GPU. A slot
 * is the time in which a warp does one multiply-add in single precision. */
#pragma once

#include <glib.h>

/* A GPU fuses most multiplications with an addition. */
#define PLAIN_SLOTS 0.6

typedef enum {
    OPERATION_PLAIN,
    OPERATION_DOUBLE,
    OPERATION_DIVISION,
    OPERATION_INTEGER_DIVISION,
    OPERATION_ROOT,
    OPERATION_POWER,
    OPERATION_FUNCTION, /* such as exp or sin */
    OPERATION_COUNT,
} Operation;

typedef struct {
    double slots[OPERATION_COUNT];
} Mix;

typedef struct {
    guint64 address;
    guint64 basic_block; /* as the emulator names it */
    Operation operation;
    double slots;
} Instruction;

/* Those of the basic blocks from `first` to `last`; NULL where objdump fails. */
GArray *mix_disassemble(const char *program, guint64 first, guint64 last);

/* The same, from what objdump printed. */
GArray *mix_parse_listing(const char *listing, guint64 first);

/* The slots of all but the plain operations. */
double mix_costly_slots(const Mix *mix);
