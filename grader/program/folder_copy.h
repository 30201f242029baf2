/*
 * A stand-in for a working directory, in which a run leaves no trace.
 *
 * The copy lies at the original's absolute path below a private root, so `../data` works in it.
 * The files that the program names are copied first. Then come the others, nearest first, as long
 * as a budget lasts; the rest are linked. So a home folder or a large data set costs little.
 */
#pragma once

#include "base/words.h"
#include "run/scratch.h"

typedef struct {
    char *root;
    char *folder; /* in which to run */
} FolderCopy;

/* `folder` is absolute. `named` are paths that the program may open, and may be NULL. */
FolderCopy *folder_copy_new(const char *folder, const Words *named, const Scratch *scratch,
                            GError **error);

/* Removes its files too. */
void folder_copy_free(FolderCopy *copy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FolderCopy, folder_copy_free)

/* Another copy of this one, as it is now. It has no link to a file that has been written since
 * `copy` was made, as that is an output. */
FolderCopy *folder_copy_again(const FolderCopy *copy, const Scratch *scratch, GError **error);

/* The arguments for a run in the copy, in which absolute paths of files lead into it. */
Words *folder_copy_arguments(const FolderCopy *copy, const Words *arguments);
