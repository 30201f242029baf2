#include "imports.h"

#include <dlfcn.h>
#include <elf.h>
#include <execinfo.h>
#include <link.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#define MOST_FRAMES 12

#ifdef __aarch64__
#define IS_IMPORT(type) ((type) == R_AARCH64_JUMP_SLOT || (type) == R_AARCH64_GLOB_DAT)
#else
#define IS_IMPORT(type) ((type) == R_X86_64_JUMP_SLOT || (type) == R_X86_64_GLOB_DAT)
#endif

static uintptr_t entry_of(const struct link_map *library, int tag)
{
    for (const Elf64_Dyn *entry = library->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* Some loaders leave these addresses relative to the library. */
static const void *table_of(const struct link_map *library, int tag)
{
    uintptr_t address = entry_of(library, tag);
    return (const void *)(address < library->l_addr ? address + library->l_addr : address);
}

static void divert_table(const struct link_map *library, int table_tag, int size_tag,
                         SlReplacement *replacement)
{
    const Elf64_Sym *symbols = table_of(library, DT_SYMTAB);
    const char *names = table_of(library, DT_STRTAB);
    const Elf64_Rela *rows = table_of(library, table_tag);
    size_t count = entry_of(library, size_tag) / sizeof *rows, page = (size_t)getpagesize();
    for (size_t i = 0; i < count; i++) {
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(rows[i].r_info)];
        if (!IS_IMPORT(ELF64_R_TYPE(rows[i].r_info)) || symbol->st_shndx != SHN_UNDEF)
            continue;
        void *function = replacement(names + symbol->st_name);
        uintptr_t slot = library->l_addr + rows[i].r_offset;
        if (function && mprotect((void *)(slot - slot % page), page, PROT_READ | PROT_WRITE) == 0)
            *(void **)slot = function;
    }
}

void sl_divert_imports(const char *symbol, SlReplacement *replacement)
{
    void *address = dlsym(RTLD_NEXT, symbol);
    struct link_map *library = NULL;
    Dl_info unused;
    if (!address || !dladdr1(address, &unused, (void **)&library, RTLD_DL_LINKMAP))
        return;
    divert_table(library, DT_JMPREL, DT_PLTRELSZ, replacement);
    divert_table(library, DT_RELA, DT_RELASZ, replacement);
}

void *sl_own_function(const char *prefix, const char *name)
{
    char whole[128];
    snprintf(whole, sizeof whole, "%s%s", prefix, name);
    void *function = dlsym(RTLD_DEFAULT, whole);
    return sl_is_in_executable((uintptr_t)function) ? function : NULL;
}

uintptr_t sl_call_from_executable(uintptr_t site)
{
    void *frames[MOST_FRAMES];
    bool is_past_site = false;
    for (int i = 0, count = backtrace(frames, MOST_FRAMES); i < count; i++) {
        is_past_site |= (uintptr_t)frames[i] == site;
        if (is_past_site && sl_is_in_executable((uintptr_t)frames[i]))
            return (uintptr_t)frames[i];
    }
    return site;
}
