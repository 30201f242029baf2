/* The runtime's last error, and the words for each. */
#include "program.h"

typedef struct {
    cudaError_t code;
    const char *name, *text;
} Wording;

#define WORDING(name, code, text) {name, #name, text},
static const Wording wordings[] = {EMU_ERRORS(WORDING)};

static cudaError_t last_error;

cudaError_t emu_result(cudaError_t error)
{
    if (error != cudaSuccess) {
        last_error = error;
        emu_program_note_error(error);
    }
    return error;
}

cudaError_t cudaPeekAtLastError(void)
{
    emu_program_note_error_read();
    return last_error;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}

static Wording wording_of(cudaError_t error)
{
    for (size_t i = 0; i < sizeof wordings / sizeof *wordings; i++)
        if (wordings[i].code == error)
            return wordings[i];
    return (Wording){error, "unrecognized error code", "unrecognized error code"};
}

const char *cudaGetErrorName(cudaError_t error)
{
    return wording_of(error).name;
}

const char *cudaGetErrorString(cudaError_t error)
{
    return wording_of(error).text;
}
