#include "device_calls.h"

#include <inttypes.h>
#include <malloc.h>
#include <pthread.h>
#include <time.h>

#define MOST_CPU_SECONDS 1.0
#define CALLS_BETWEEN_CLOCKS 16

static uint64_t sites[SL_MOST_CALL_SITES][SL_COLUMNS];
static int site_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void report(const char *last_line)
{
    FILE *file = sl_evidence_create(SL_COUNTS_FILE);
    if (!file)
        sl_abort(SL_FAULT_MACHINE, "cannot write the survey's counts");
    for (int site = 0; site < site_count; site++)
        for (int column = 0; column < SL_COLUMNS; column++)
            fprintf(file, "%" PRIu64 "%c", sites[site][column],
                    column == SL_COLUMNS - 1 ? '\n' : ' ');
    fputs(last_line, file);
    fclose(file);
    sl_abort(SL_FAULT_UNSUPPORTED, "an answer after a survey");
}

void sl_survey_check_time(void)
{
    static clock_t start;
    if (!start) {
        start = clock();
        /* Filling new memory with garbage would take most of a survey's time. */
        mallopt(M_PERTURB, 0);
    }
    if ((double)(clock() - start) > MOST_CPU_SECONDS * CLOCKS_PER_SEC)
        report(SL_SURVEY_CUT);
}

uint64_t *sl_survey_count(SlCallKind kind, uintptr_t site, size_t bytes)
{
    static unsigned calls;
    if (!sl_surveys())
        return NULL;
    pthread_mutex_lock(&lock);
    int at = 0;
    while (at < site_count && (sites[at][SL_AT_SITE] != site || sites[at][SL_OF_KIND] != kind))
        at++;
    if (at == SL_MOST_CALL_SITES)
        report(SL_SURVEY_CUT);
    bool is_first = at == site_count;
    site_count += is_first;
    sites[at][SL_OF_KIND] = kind;
    sites[at][SL_AT_SITE] = site;
    sites[at][SL_CALLS]++;
    sites[at][SL_BYTES] += bytes;
    if (calls++ % CALLS_BETWEEN_CLOCKS == 0)
        sl_survey_check_time();
    pthread_mutex_unlock(&lock);
    return is_first ? sites[at] : NULL;
}

void sl_survey_end(void)
{
    if (sl_surveys())
        report(SL_SURVEY_COMPLETE);
}
