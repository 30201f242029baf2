#include "report/site_summary.h"

#include <string.h>

#define MOST_ALIAS_LETTERS 40
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static void clear_cause(gpointer cause)
{
    g_free(((CauseCount *)cause)->name);
}

static void clear_leader(gpointer leader)
{
    g_free(((Leader *)leader)->alias);
}

static GArray *array_of(guint size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, FALSE, size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void spread_free(gpointer data)
{
    Spread *spread = data;
    g_free(spread->processor);
    g_free(spread->host);
    g_free(spread->compiler);
    g_array_unref(spread->timed);
    g_array_unref(spread->leaders);
    g_array_unref(spread->required);
    g_array_unref(spread->taught);
    g_array_unref(spread->tuned);
    g_free(spread);
}

static void tally_free(gpointer data)
{
    Tally *tally = data;
    g_free(tally->name);
    g_array_unref(tally->causes);
    g_ptr_array_unref(tally->spreads);
    g_free(tally);
}

void summary_free(Summary *summary)
{
    g_array_unref(summary->causes);
    g_ptr_array_unref(summary->tallies);
    g_free(summary);
}

static CauseCount *count_of(GArray *causes, const char *name)
{
    for (guint i = 0; i < causes->len; i++)
        if (g_str_equal(g_array_index(causes, CauseCount, i).name, name))
            return &g_array_index(causes, CauseCount, i);
    CauseCount first = {.name = g_strdup(name)};
    g_array_append_val(causes, first);
    return &g_array_index(causes, CauseCount, causes->len - 1);
}

static void count_cause(Tally *tally, GArray *all_causes, const char *name)
{
    CauseCount *here = count_of(tally->causes, name), *overall = count_of(all_causes, name);
    here->model = tally->exercise ? tally->exercise->model : NULL;
    here->count++;
    overall->count++;
    if (here->count > overall->count_there) {
        overall->model = here->model;
        overall->count_there = here->count;
    }
}

static char *describe_host(const json_t *row, const char *cpu)
{
    double cores = json_get_figure(row, "cores"), nodes = json_get_figure(row, "nodes");
    GString *host = g_string_new("");
    if (nodes > 1)
        g_string_append_printf(host, "%.0f nodes, ", nodes);
    g_string_append_printf(host, "%.0f core%s", cores, cores == 1 ? "" : "s");
    if (cpu)
        g_string_append_printf(host, " of %s", cpu);
    return g_string_free(host, FALSE);
}

static Spread *spread_for(Tally *tally, const json_t *row)
{
    const char *cpu = json_get_text(row, "cpu") ?: "an unknown CPU";
    const char *gpu = json_get_text(row, "gpu");
    const char *compiler = json_get_text(row, "compiler") ?: "";
    g_autofree char *host = describe_host(row, gpu ? cpu : NULL);
    for (guint i = 0; i < tally->spreads->len; i++) {
        Spread *spread = tally->spreads->pdata[i];
        if (g_str_equal(spread->processor, gpu ?: cpu) && g_str_equal(spread->host, host) &&
            g_str_equal(spread->compiler, compiler))
            return spread;
    }
    Spread *spread = g_new(Spread, 1);
    *spread = (Spread){
        .processor = g_strdup(gpu ?: cpu),
        .host = g_steal_pointer(&host),
        .compiler = g_strdup(compiler),
        .timed = array_of(sizeof(Timed), NULL),
        .leaders = array_of(sizeof(Leader), clear_leader),
        .required = array_of(sizeof(double), NULL),
        .taught = array_of(sizeof(double), NULL),
        .tuned = array_of(sizeof(double), NULL),
    };
    g_ptr_array_add(tally->spreads, spread);
    return spread;
}

static void note_figure(GArray *figures, double figure)
{
    if (figure > 0)
        g_array_append_val(figures, figure);
}

static void add_speedup(Spread *spread, const json_t *row)
{
    Timed timed = {json_get_figure(row, "speedup"), verdict_of(row)};
    g_array_append_val(spread->timed, timed);
    note_figure(spread->required, json_get_figure(row, "required_speedup"));
    note_figure(spread->taught, json_get_figure(row, "solution_speedup"));
    note_figure(spread->tuned, json_get_figure(row, "tuned_speedup"));

    /* A time that is only `correct` was taken on a busy machine, and ranks nothing. */
    if (timed.verdict != VERDICT_PASSED)
        return;
    const char *alias = json_get_text(row, "alias");
    if (alias && *alias && !json_is_true(json_object_get(row, "is_tuned"))) {
        glong letters = MIN(g_utf8_strlen(alias, -1), MOST_ALIAS_LETTERS);
        Leader leader = {timed.speedup, g_utf8_substring(alias, 0, letters)};
        g_array_append_val(spread->leaders, leader);
    }
}

static int commonest_first(gconstpointer left, gconstpointer right)
{
    const CauseCount *a = left, *b = right;
    return COMPARE(b->count, a->count) ?: strcmp(a->name, b->name);
}

static int by_machine(gconstpointer left, gconstpointer right)
{
    const Spread *a = *(Spread *const *)left, *b = *(Spread *const *)right;
    int order = strcmp(a->processor, b->processor) ?: strcmp(a->host, b->host);
    return order ?: strcmp(a->compiler, b->compiler);
}

static int fastest_first(gconstpointer left, gconstpointer right)
{
    const Leader *a = left, *b = right;
    return COMPARE(b->speedup, a->speedup) ?: strcmp(a->alias, b->alias);
}

static int slowest_first(gconstpointer left, gconstpointer right)
{
    const Timed *a = left, *b = right;
    return COMPARE(a->speedup, b->speedup) ?: COMPARE(a->verdict, b->verdict);
}

static int rising(gconstpointer left, gconstpointer right)
{
    return COMPARE(*(const double *)left, *(const double *)right);
}

static void put_in_order(Tally *tally)
{
    g_array_sort(tally->causes, commonest_first);
    g_ptr_array_sort(tally->spreads, by_machine);
    for (guint i = 0; i < tally->spreads->len; i++) {
        Spread *spread = tally->spreads->pdata[i];
        g_array_sort(spread->timed, slowest_first);
        g_array_sort(spread->required, rising);
        g_array_sort(spread->taught, rising);
        g_array_sort(spread->tuned, rising);
        g_array_sort(spread->leaders, fastest_first);
        g_array_set_size(spread->leaders, MIN(spread->leaders->len, SUMMARY_LEADERS));
    }
}

static Tally *tally_of(const ClassDigest *digest, const char *name, GArray *all_causes)
{
    Tally *tally = g_new0(Tally, 1);
    tally->name = g_strdup(name);
    tally->exercise = exercise_named(digest->course_exercises, name);
    tally->causes = array_of(sizeof(CauseCount), clear_cause);
    tally->spreads = g_ptr_array_new_with_free_func(spread_free);
    for (guint i = 0; i < digest->people->len; i++) {
        const Person *person = digest->people->pdata[i];
        const json_t *row = json_object_get(person->rows, name);
        if (!row)
            continue;
        Verdict verdict = verdict_of(row);
        const char *cause = json_get_text(row, "cause");
        tally->verdicts[verdict]++;
        if (cause)
            count_cause(tally, all_causes, cause);
        gboolean right_answer = verdict_is_right(verdict) || verdict == VERDICT_SLOW;
        if (right_answer && json_get_figure(row, "speedup") > 0)
            add_speedup(spread_for(tally, row), row);
    }
    put_in_order(tally);
    return tally;
}

Summary *site_summary(const ClassDigest *digest)
{
    Summary *summary = g_new(Summary, 1);
    *summary = (Summary){digest->people->len, array_of(sizeof(CauseCount), clear_cause),
                         g_ptr_array_new_with_free_func(tally_free)};
    for (char **name = digest->exercises->items; *name; name++)
        g_ptr_array_add(summary->tallies, tally_of(digest, *name, summary->causes));
    g_array_sort(summary->causes, commonest_first);
    return summary;
}

guint tally_handed_in(const Tally *tally)
{
    guint count = 0;
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        count += verdict == VERDICT_MISSING ? 0 : tally->verdicts[verdict];
    return count;
}
