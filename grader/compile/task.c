#include "compile/task.h"

Task *task_new(const char *name, const Model *model, const char *file)
{
    Task task = {
        .name = g_strdup(name),
        .model = model,
        .language = language_of(file),
        .file = g_strdup(file),
        .flags = words_new(),
        .headers = words_new(),
        .libraries = words_new(),
        .forbid = words_new(),
        .smallest = words_new(),
        .timed = words_new(),
        .fails_on = words_new(),
        .allows = words_new(),
        .earlier_versions = words_new(),
    };
    return g_memdup2(&task, sizeof task);
}

void task_free(Task *task)
{
    char *texts[] = {task->name,     task->origin,  task->file,  task->function,
                     task->entry,    task->problem, task->call,  task->skeleton,
                     task->solution, task->tuned,   task->grows, task->course_folder,
                     task->version};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    Words *lists[] = {task->flags,    task->headers,  task->libraries,
                      task->forbid,   task->smallest, task->timed,
                      task->fails_on, task->allows,   task->earlier_versions};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        words_free(lists[i]);
    g_free(task);
}

gboolean task_is_timed(const Task *task)
{
    return task->timed->count > 0;
}
