#include "base/parallel.h"

#define MOST_THREADS 16
#define ITEMS_WORTH_A_THREAD (1 << 20)

typedef struct {
    gsize first, end;
    RangeFunc func;
    gpointer data;
} Range;

GThread *thread_start(const char *name, GThreadFunc func, gpointer data)
{
    GThread *thread = g_thread_try_new(name, func, data, NULL);
    if (!thread)
        func(data);
    return thread;
}

void thread_join(GThread *thread)
{
    if (thread)
        g_thread_join(thread);
}

static gpointer run_range(gpointer data)
{
    const Range *range = data;
    range->func(range->first, range->end, range->data);
    return NULL;
}

void parallel_for(gsize count, RangeFunc func, gpointer data)
{
    gsize parts = MIN(count / ITEMS_WORTH_A_THREAD, MIN(g_get_num_processors(), MOST_THREADS));
    if (parts < 2) {
        func(0, count, data);
        return;
    }
    Range ranges[MOST_THREADS];
    GThread *threads[MOST_THREADS];
    for (gsize i = 0; i < parts; i++) {
        ranges[i] = (Range){count * i / parts, count * (i + 1) / parts, func, data};
        threads[i] = thread_start("range", run_range, &ranges[i]);
    }
    for (gsize i = 0; i < parts; i++)
        thread_join(threads[i]);
}

typedef struct {
    guint count;
    ItemFunc func;
    gpointer data;
    gint next;
} Items;

static gpointer take_items(gpointer data)
{
    Items *items = data;
    for (guint i; (i = (guint)g_atomic_int_add(&items->next, 1)) < items->count;)
        if (!items->func(i, items->data))
            g_atomic_int_set(&items->next, (gint)items->count);
    return NULL;
}

void parallel_each(guint count, guint most, ItemFunc func, gpointer data)
{
    Items items = {count, func, data, 0};
    guint workers = MIN(MIN(count, most), MIN(g_get_num_processors(), MOST_THREADS));
    GThread *threads[MOST_THREADS];
    for (guint i = 1; i < workers; i++)
        threads[i] = thread_start("items", take_items, &items);
    take_items(&items);
    for (guint i = 1; i < workers; i++)
        thread_join(threads[i]);
}
