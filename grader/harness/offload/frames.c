/*
 * gfortran keeps the variables that internal procedures share in one block, and lists that block as
 * a region's first clause. It overlaps any of them that is mapped already. The region reaches each
 * by a clause of its own, so a private copy of the block will do.
 */
#include "host_memory.h"

#include <string.h>

static bool starts_with_frame(const Clauses *clauses)
{
    if (!(off_file_flags & FILE_IS_FORTRAN) || !clauses->count ||
        (clauses->kinds[0] & 0xff) != (MAP_TO | MAP_FROM))
        return false;
    Range frame = {(uintptr_t)clauses->addresses[0], clauses->sizes[0]};
    const Mapping *mapping = off_mapping_at(frame);
    if (!mapping || range_holds(mapping->host, frame.start, frame.size) ||
        !range_holds(off_host_stack(), frame.start, frame.size))
        return false;
    for (size_t i = 1; i < clauses->count; i++)
        if (clauses->sizes[i] < frame.size &&
            range_holds(frame, (uintptr_t)clauses->addresses[i], 1))
            return true;
    return false;
}

Clauses off_with_private_frame(const Clauses *clauses, unsigned short *kinds)
{
    if (!starts_with_frame(clauses))
        return *clauses;
    off_note_gcc_fault("it maps all variables that internal procedures share as one block. Move "
                       "those procedures into a module");
    memcpy(kinds, clauses->kinds, clauses->count * sizeof *kinds);
    kinds[0] = MAP_FIRSTPRIVATE;
    return (Clauses){clauses->count, clauses->addresses, clauses->sizes, kinds};
}
