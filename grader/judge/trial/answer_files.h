/* Gathers the files of an answer to an exercise, which may be in another language than its
 * skeleton. */
#pragma once

#include "compile/task.h"

/* The file at `path`, and the headers that it includes. It is named as the task's file is, but for
 * the suffix of C++ or Fortran. A file over the task's limit is cut one byte after that. */
Sources *answer_of_file(const Task *task, const char *path, GError **error);

/* The sources and headers in and below `folder`, of which there may be none. The first is a source
 * that names the entry function. */
Sources *answer_of_folder(const Task *task, const char *folder, GError **error);
