/*
 * A GCC that is configured for offloading keeps a second table of symbols for each file: those of
 * its code for the device. A function that one table needs and none defines has no version for the
 * device. Within one file that may not matter, as the compiler can inline the function.
 */
#include "models/directives/device_link.h"

#include "base/text.h"
#include "machine/binutils.h"
#include "models/directives/directives.h"
#include "run/process.h"

#include <elf.h>
#include <string.h>

#define TABLE_PREFIX ".gnu.offload_lto_.symtab"

/* An entry is a name, a group's name, and then its kind and these other bytes. */
#define OTHER_BYTES 13
#define KIND_UNDEFINED 2

typedef struct {
    const char *start;
    gsize size;
} Bytes;

static Bytes part_of(Bytes whole, guint64 offset, guint64 size)
{
    gboolean fits = offset <= whole.size && size <= whole.size - offset;
    return fits ? (Bytes){whole.start + offset, size} : (Bytes){"", 0};
}

static Elf64_Shdr section_at(Bytes file, const Elf64_Ehdr *header, guint index)
{
    Elf64_Shdr section = {0};
    Bytes bytes = part_of(file, header->e_shoff + index * sizeof section, sizeof section);
    memcpy(&section, bytes.start, bytes.size);
    return section;
}

static void read_table(Bytes table, Words *needed, Words *defined)
{
    for (gsize at = 0; at < table.size;) {
        const char *name = table.start + at;
        for (int string = 0; string < 2 && at < table.size; string++)
            at += strnlen(table.start + at, table.size - at) + 1;
        if (at < table.size)
            words_add(table.start[at] == KIND_UNDEFINED ? needed : defined, name);
        at += 1 + OTHER_BYTES;
    }
}

static void read_tables(const char *object, Words *needed, Words *defined)
{
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(object, FALSE, NULL);
    Elf64_Ehdr header;
    if (!mapped || g_mapped_file_get_length(mapped) < sizeof header)
        return;
    Bytes file = {g_mapped_file_get_contents(mapped), g_mapped_file_get_length(mapped)};
    memcpy(&header, file.start, sizeof header);
    guint64 names = section_at(file, &header, header.e_shstrndx).sh_offset;
    for (guint i = 0; i < header.e_shnum; i++) {
        Elf64_Shdr section = section_at(file, &header, i);
        Bytes name = part_of(file, names + section.sh_name, strlen(TABLE_PREFIX));
        if (name.size && memcmp(name.start, TABLE_PREFIX, name.size) == 0)
            read_table(part_of(file, section.sh_offset, section.sh_size), needed, defined);
    }
}

/* "FILE:LINE" of a function that the program defines; or NULL. */
static char *place_of(const char *object, const char *name)
{
    g_autoptr(Words) argv =
        binutils_newest(words_of("nm", NM_NO_PLUGINS, "--defined-only", "--line-numbers", object));
    g_autofree char *table = process_output(&(Command){.argv = argv}, "look up a line", NULL);
    g_autofree char *needle = g_strdup_printf(" T %s\t", name);
    g_autofree char *row = table ? text_line_with(table, needle) : NULL;
    return row ? g_strdup(strchr(row, '\t') + 1) : NULL;
}

char *directives_refuse_link(const Toolchain *toolchain, const char *object, const Words *calls)
{
    const Directives *directives = toolchain->model->details;
    g_autoptr(Words) needed = words_new();
    g_autoptr(Words) defined = words_copy(calls);
    if (!toolchain->task->function)
        read_tables(object, needed, defined);
    for (char **name = needed->items; *name; name++) {
        g_autofree char *place = words_contain(defined, *name) ? NULL : place_of(object, *name);
        if (place)
            return g_strdup_printf("%s:1: error: code on the device in another file calls this "
                                   "function, which has no `%s` directive. Give it one, so that it "
                                   "is compiled for the GPU too\n",
                                   place, directives->marks_function);
        words_add(defined, *name);
    }
    return NULL;
}
