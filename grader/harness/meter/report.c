/* Runs the meter for the length of a call, and writes what probe.h describes. */
#include "meter.h"

#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

/* These stand for 720 million instructions. A call with more for each core is cut short. */
#define WINDOWS_A_CORE 2400

static int64_t lost_time(const SlPhaseCounts *phase)
{
    return phase->time - phase->work / sl_meter.cores;
}

/* The sums of all phases of one shape, and the details of the one that loses most time. */
static void write_phases(FILE *file, SlShape shape)
{
    const SlPhaseCounts *worst = NULL;
    int64_t work = 0, time = 0;
    for (const SlPhaseCounts *phase = sl_meter.phases; phase < sl_meter.phases + sl_meter.phase;
         phase++) {
        if (phase->shape != shape || !phase->work)
            continue;
        work += phase->work;
        time += phase->time;
        if (!worst || lost_time(phase) > lost_time(worst))
            worst = phase;
    }
    if (worst)
        fprintf(file, "phases %d %" PRId64 " %" PRId64 " %u %" PRId64 " %d %d %d %d\n", shape, work,
                time, worst->site, 1000 * worst->time / worst->work, worst->team, worst->pieces,
                worst->has_chunks, worst->has_tasks);
}

static void write_site(FILE *file, int index)
{
    const SlSite *site = &sl_meter.sites[index];
    if (!site->count && !site->amount && !site->samples && !site->lone_work)
        return;
    const uint64_t numbers[] = {
        site->count,      site->amount,        site->samples,   site->serial_samples,
        site->strided,    site->strided_bytes, site->shared,    (uint64_t)site->writers,
        site->most_tasks, site->task_work,     site->lone_work,
    };
    fprintf(file, "site %d", index);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        fprintf(file, " %" PRIu64, numbers[i]);
    fputc('\n', file);
}

static void write_counts(bool is_cut_short)
{
    FILE *file = sl_evidence_create(SL_COUNTS_FILE);
    if (!file)
        return;
    sl_meter_read_samples();
    int64_t work = 0;
    for (int i = 0; i < SL_MOST_THREADS; i++)
        work += sl_meter.threads[i].total;
    for (SlShape shape = 0; shape < SL_SHAPES; shape++)
        write_phases(file, shape);
    for (int i = 0; i < SL_MOST_SITES; i++)
        write_site(file, i);
    fprintf(file, "call %" PRId64 " %d %d\n", work, is_cut_short, sl_meter.has_unknown_threads);
    fclose(file);
}

/* Only the first thread to get here returns. The program ends when it has written the counts. */
static void switch_off(void)
{
    while (!__atomic_exchange_n(&sl_meter.is_on, false, __ATOMIC_SEQ_CST))
        pause();
}

void sl_meter_cut_short(void)
{
    switch_off();
    write_counts(true);
    _exit(0);
}

/* Under MPI, only the first rank is. A whole program is metered on one rank. */
static bool is_metered(void)
{
    return sl_is_program || sl_status_number == 0;
}

static void switch_on(void)
{
    sl_meter.cores = sl_options.threads;
    sl_meter.most_windows = WINDOWS_A_CORE * sl_meter.cores;
    sl_meter.windows =
        mmap(NULL, (size_t)sl_meter.most_windows * sizeof(SlWindow), PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (sl_meter.windows == MAP_FAILED)
        sl_abort(SL_FAULT_MACHINE, "cannot reserve memory for the meter's samples");
    /* Huge pages would fill the unused end of each window. */
    madvise(sl_meter.windows, (size_t)sl_meter.most_windows * sizeof(SlWindow), MADV_NOHUGEPAGE);
    sl_meter_enter();
    sl_meter.is_on = true;
}

void __real_sl_runtime_start(void);
void __real_sl_runtime_prepare(void);
void __real_sl_runtime_wait(void);

void __wrap_sl_runtime_start(void)
{
    __real_sl_runtime_start();
    if (sl_is_program)
        switch_on();
}

void __wrap_sl_runtime_prepare(void)
{
    __real_sl_runtime_prepare();
    if (!sl_is_program && is_metered())
        switch_on();
}

void __wrap_sl_runtime_wait(void)
{
    if (is_metered()) {
        sl_meter_end();
        switch_off();
        write_counts(false);
    }
    __real_sl_runtime_wait();
}
