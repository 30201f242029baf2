/* The compiler does not instrument these, so they go through the emulator. */
#pragma once

#ifdef __cplusplus
extern "C" {
void *memcpy(void *__restrict, const void *__restrict, __SIZE_TYPE__) noexcept
    __asm__("emu_memmove");
void *memmove(void *, const void *, __SIZE_TYPE__) noexcept __asm__("emu_memmove");
void *memset(void *, int, __SIZE_TYPE__) noexcept __asm__("emu_memset");
}
/* As std::copy and std::fill call them. */
#define __builtin_memmove ::memmove
#define __builtin_memset ::memset
#else
void *memcpy(void *__restrict, const void *__restrict, __SIZE_TYPE__) __asm__("emu_memmove");
void *memmove(void *, const void *, __SIZE_TYPE__) __asm__("emu_memmove");
void *memset(void *, int, __SIZE_TYPE__) __asm__("emu_memset");
#endif
