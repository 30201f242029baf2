/* A GCC that is configured for offloading lists the declared variables in a section of the program.
 * Its name is no identifier, so the linker makes no symbol for it. */
#include "declared.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define LINKED ((uintptr_t)1 << 63)

static bool read_at(int file, void *into, size_t size, uint64_t offset)
{
    return pread(file, into, size, (off_t)offset) == (ssize_t)size;
}

static bool find_section(int file, const char *name, Elf64_Shdr *section)
{
    Elf64_Ehdr header;
    Elf64_Shdr names;
    if (!read_at(file, &header, sizeof header, 0) || header.e_type != ET_EXEC ||
        !read_at(file, &names, sizeof names, header.e_shoff + header.e_shstrndx * sizeof names))
        return false;
    for (size_t i = 0; i < header.e_shnum; i++) {
        char found[32] = "";
        if (read_at(file, section, sizeof *section, header.e_shoff + i * sizeof *section) &&
            read_at(file, found, strlen(name) + 1, names.sh_offset + section->sh_name) &&
            strcmp(found, name) == 0)
            return true;
    }
    return false;
}

bool off_read_declared(void (*add)(Range variable, bool is_linked))
{
    int file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    Elf64_Shdr section;
    bool has_variables = find_section(file, ".gnu.offload_vars", &section);
    const Range *variables = has_variables ? (const Range *)section.sh_addr : NULL;
    for (size_t i = 0; variables && i < section.sh_size / sizeof *variables; i++)
        add((Range){variables[i].start, variables[i].size & ~LINKED}, variables[i].size & LINKED);
    bool has_list = has_variables || find_section(file, ".gnu.offload_funcs", &section);
    close(file);
    return has_list;
}
