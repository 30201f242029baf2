/* What one x86-64 instruction does, from its text in GCC's assembly. */
#pragma once

#include <glib.h>

typedef enum { FLOW_ON, FLOW_JUMP, FLOW_CALL } Flow;

typedef struct {
    Flow flow;
    char *target;  /* of a jump or a call; NULL where it is not a name */
    char *address; /* its operand in memory; NULL for none, and for the stack and constants */
    int bytes;     /* that it moves there */
    gboolean writes, is_atomic;
    gboolean only_looks; /* a load, a comparison or a pause: all that a loop needs to wait */
    gboolean is_slow;    /* a division or a square root */
    int numbers;         /* that it does floating-point arithmetic on at once; or 0 */
} Instruction;

Instruction instruction_read(const char *text);
void instruction_clear(Instruction *instruction);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Instruction, instruction_clear)
