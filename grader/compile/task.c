#include "compile/task.h"

#include "languages/build_order.h"

#include <string.h>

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
    task.files_in[task.language->id] = 1;
    return g_memdup2(&task, sizeof task);
}

void task_free(Task *task)
{
    char *texts[] = {task->name,     task->origin,  task->file,  task->function,
                     task->entry,    task->problem, task->call,  task->skeleton,
                     task->solution, task->tuned,   task->grows, task->course_folder,
                     task->version,  task->builds};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    Words *lists[] = {task->flags,    task->headers,  task->libraries,
                      task->forbid,   task->smallest, task->timed,
                      task->fails_on, task->allows,   task->earlier_versions};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        words_free(lists[i]);
    g_free(task);
}

void task_count_files(Task *task, const Sources *sources)
{
    g_autoptr(BuildOrder) order = build_order_new(sources);
    memset(task->files_in, 0, sizeof task->files_in);
    for (guint i = 0; i < sources->count; i++)
        if (order->stages[i] != NOT_COMPILED)
            task->files_in[language_of(sources->files[i].name)->id]++;
}

gboolean task_is_timed(const Task *task)
{
    return task->timed->count > 0;
}
