/* What only the headers of whole programs ask of the emulator. */
#pragma once

#include "../../emu/abi.h"

#ifdef __cplusplus
extern "C" {
#endif

enum cudaMemoryType {
    cudaMemoryTypeUnregistered,
    cudaMemoryTypeHost,
    cudaMemoryTypeDevice,
    cudaMemoryTypeManaged,
};

enum cudaMemoryType emu_memory_type(const void *memory);
cudaError_t emu_symbol_size(size_t *size, const void *symbol);
int emu_runs_kernel(void);
/* Lets host code use one element of a device array, as Thrust's references do by a copy. */
void emu_lend(const void *element, size_t size);

#ifdef __cplusplus
}
#endif
