/* Spreads a loop over a large array across the cores, so that the judge is not the slow part. */
#pragma once

#include <glib.h>

typedef void (*RangeFunc)(gsize first, gsize end, gpointer data);

/* Calls `func` on disjoint ranges that cover 0..count. Short loops stay on this thread. */
void parallel_for(gsize count, RangeFunc func, gpointer data);

/* Calls `func` for 0, 1 and so on below `count`, on at most `most` threads, each of which takes the
 * next. No more calls begin after one has returned FALSE. */
typedef gboolean (*ItemFunc)(guint index, gpointer data);
void parallel_each(guint count, guint most, ItemFunc func, gpointer data);

/* Starts a thread. Where the machine allows no more, runs `func` here and returns NULL. */
GThread *thread_start(const char *name, GThreadFunc func, gpointer data);

/* Does nothing for NULL. */
void thread_join(GThread *thread);
