/* What the headers in include/program/ ask of the emulator. */
#include "emulator/program.h"

#include "emulator/include/program/emu/more_abi.h"

#define LOANS 16

static Window loans[LOANS];

enum cudaMemoryType emu_memory_type(const void *memory)
{
    const Region *region = emu_region_at((uintptr_t)memory);
    if (!region || (region->space == SPACE_VARIABLE && !region->has_device_address))
        return cudaMemoryTypeUnregistered;
    return region->space == SPACE_GLOBAL    ? cudaMemoryTypeDevice
           : region->space == SPACE_MANAGED ? cudaMemoryTypeManaged
                                            : cudaMemoryTypeHost;
}

cudaError_t emu_symbol_size(size_t *size, const void *symbol)
{
    const Region *region = emu_region_at((uintptr_t)symbol);
    if (!region || region->space != SPACE_VARIABLE)
        return emu_result(cudaErrorInvalidSymbol);
    *size = region->size;
    return cudaSuccess;
}

int emu_runs_kernel(void)
{
    return emu_is_in_kernel();
}

void emu_lend(const void *element, size_t size)
{
    static unsigned lent;
    if (emu_is_in_kernel())
        return;
    emu_work_wait(NULL);
    loans[lent++ % LOANS] = (Window){(uintptr_t)element, (uintptr_t)element + size};
}

bool emu_is_lent(uintptr_t address)
{
    for (const Window *loan = loans; loan < loans + LOANS; loan++)
        if (address >= loan->start && address < loan->end)
            return true;
    return false;
}
