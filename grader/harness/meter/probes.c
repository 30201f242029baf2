/* What a probe calls, and each thread's clock. A probe may stand between any two instructions, so
 * this file must leave the vector registers alone, and may not call the C library. */
#include "meter.h"

#ifdef __x86_64__
#pragma GCC target("general-regs-only")
#endif

#define MOST_ATOMICS 1000000

SlMeter sl_meter;
__thread SlThread *sl_meter_thread;

/* Each block subtracts its work from this, and calls its probes if the result is negative. */
__thread int64_t sl_meter_left;
/* Where a block keeps the register that it does this in. */
__thread uintptr_t sl_meter_spare;

#ifdef __x86_64__
/* The probe has pushed %rax and its number, and has put an access's address in %rax. */
__asm__(".pushsection .text\n"
        ".globl sl_meter_probe\n"
        "sl_meter_probe:\n"
        "pushfq; push %rbp; mov %rsp, %rbp\n"
        "push %rax; push %r11; push %r10\n"
        "push %r9; push %r8; push %rcx; push %rdx; push %rsi; push %rdi\n"
        "mov 24(%rbp), %edi; mov %rsp, %rsi; and $-16, %rsp\n"
        "call sl_meter_on_probe\n"
        "lea -72(%rbp), %rsp\n"
        "pop %rdi; pop %rsi; pop %rdx; pop %rcx; pop %r8; pop %r9\n"
        "pop %r10; pop %r11; pop %rax\n"
        "pop %rbp; popfq; ret\n"
        ".popsection\n");
#endif

static int64_t clock_of(const SlThread *thread)
{
    return thread->alarm - sl_meter_left;
}

static void set_alarm(SlThread *thread, int64_t alarm)
{
    sl_meter_left = alarm - clock_of(thread);
    thread->alarm = alarm;
}

void sl_meter_set_clock(SlThread *thread, int64_t reading)
{
    thread->alarm = thread->settled = reading;
    thread->window = NULL;
    sl_meter_left = 0;
}

void sl_meter_add_work(int64_t work)
{
    sl_meter_left -= work;
}

void sl_meter_settle(SlThread *thread)
{
    int64_t work = clock_of(thread) - thread->settled;
    thread->settled += work;
    thread->total += work;
    thread->in_phase += work;
    thread->in_piece += work;
    thread->chain += work;
    if (thread->chain > thread->longest_chain)
        thread->longest_chain = thread->chain;
}

void sl_meter_end_piece(SlThread *thread)
{
    sl_meter_settle(thread);
    thread->pieces += thread->in_piece >= SL_SMALLEST_PIECE;
    thread->in_piece = 0;
}

void sl_meter_cut(SlThread *thread)
{
    sl_meter_end_piece(thread);
    thread->chain = thread->childrens_chain = 0;
}

void sl_meter_count(uint32_t site, uint64_t most)
{
    if (__atomic_add_fetch(&sl_meter.sites[site].count, 1, __ATOMIC_RELAXED) >= most)
        sl_meter_cut_short();
}

static void open_window(SlThread *thread, int64_t period)
{
    int index = __atomic_fetch_add(&sl_meter.window_count, 1, __ATOMIC_RELAXED);
    sl_meter_settle(thread);
    if (index >= sl_meter.most_windows)
        sl_meter_cut_short();
    thread->window = &sl_meter.windows[index];
    thread->window->period = period;
    thread->window->phase = sl_meter.phase;
    thread->window->thread = (int)(thread - sl_meter.threads);
}

static void on_alarm(SlThread *thread)
{
    int64_t now = clock_of(thread);
    int64_t period = now / SL_SAMPLE_PERIOD;
    if (now % SL_SAMPLE_PERIOD >= SL_SAMPLE_WINDOW) {
        thread->window = NULL;
        set_alarm(thread, (period + 1) * SL_SAMPLE_PERIOD);
    } else if (!thread->window || thread->window->period != period) {
        open_window(thread, period);
    }
}

static void add_sample(SlWindow *window, uint32_t probe, uintptr_t address)
{
    if (!window || window->count == sizeof window->samples / sizeof *window->samples)
        return;
    window->samples[window->count] = (SlSample){address, probe};
    __atomic_store_n(&window->count, window->count + 1, __ATOMIC_RELEASE);
}

void sl_meter_on_probe(uint32_t probe, SlRegisters *registers)
{
    SlThread *thread = sl_meter_thread;
    SlProbeKind kind = SL_PROBE_KIND(probe);
    if (!thread) {
        sl_meter.has_unknown_threads |= sl_meter.is_on;
        sl_meter_left = INT64_MAX;
    } else if (!sl_meter.is_on) {
        set_alarm(thread, INT64_MAX);
    } else if (kind < SL_PROBE_ATOMIC) {
        if (kind == SL_PROBE_BLOCK)
            on_alarm(thread);
        add_sample(thread->window, probe, registers->address);
    } else if (kind == SL_PROBE_ATOMIC) {
        sl_meter_cut(thread);
        if (sl_meter.has_team)
            sl_meter_count(SL_PROBE_SITE(probe), MOST_ATOMICS);
    } else if (SL_PROBE_DETAIL(probe)) {
        /* Here and below, the call itself may change every vector register. */
        sl_meter_after_call(thread, kind, SL_PROBE_SITE(probe), &registers->result);
    } else {
        sl_meter_before_call(thread, kind, SL_PROBE_SITE(probe), registers->arguments);
    }
}
