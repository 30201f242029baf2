/* Is linked with a program that has its own main(), whose constructors may already use CUDA. */
#include "emulator/program.h"

__attribute__((constructor(101))) static void start(void)
{
    emu_program_start();
}
