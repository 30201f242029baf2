/*
 * Each basic block starts by subtracting its work from its thread's countdown, in a way that leaves
 * the flags alone. While that is negative, a copy of the block runs in its place, which has a probe
 * before each access to memory. So the program is slow only while it is sampled.
 */
#include "judge/costs/assembly.h"

#include "base/words.h"
#include "judge/costs/instruction.h"

#include <stdlib.h>
#include <string.h>

/* In plain instructions. */
#define SLOW_INSTRUCTION_WORK 10
#define BYTES_AN_ACCESS 16 /* a wider one is limited by the bandwidth of the caches */
#define LIBRARY_CALL_WORK 10
#define MATHS_CALL_WORK 60

#define OUTLINED "._omp_fn."

/* The first that matches counts. */
static const struct {
    SlProbeKind kind;
    const char *patterns;
} library_calls[] = {
    {SL_PROBE_COPY, "memcpy memmove memset __mem*_chk"},
    {SL_PROBE_ALLOCATION, "malloc calloc realloc aligned_alloc posix_memalign"},
    {SL_PROBE_REGION, "GOMP_parallel*"},
    {SL_PROBE_BARRIER, "GOMP_barrier* GOMP_loop_end GOMP_sections_end GOMP_*_end_cancel"},
    {SL_PROBE_CHUNK, "GOMP_loop_*_next GOMP_sections_next"},
    {SL_PROBE_TASK, "GOMP_task"},
    {SL_PROBE_TASKLOOP, "GOMP_taskloop*"},
    {SL_PROBE_TASKWAIT, "GOMP_taskwait GOMP_taskgroup_end"},
    {SL_PROBE_CRITICAL, "GOMP_critical_start GOMP_atomic_start GOMP_ordered_start"},
    {SL_PROBE_LOCK, "GOMP_critical_name_start omp_set_*lock pthread_mutex_lock pthread_spin_lock "
                    "pthread_rwlock_wrlock"},
    {SL_PROBE_UNLOCK, "GOMP_critical*_end GOMP_atomic_end GOMP_ordered_end omp_unset_*lock "
                      "pthread_*_unlock"},
    {SL_PROBE_CREATE, "pthread_create"},
    {SL_PROBE_JOIN, "pthread_join"},
    {SL_PROBE_EXIT, "pthread_exit"},
    {SL_PROBE_WAIT, "pthread_barrier_wait pthread_cond_*wait sem_*wait pthread_*_try*lock "
                    "omp_test_*lock"},
    {SL_PROBE_CORES, "omp_get_num_procs get_nprocs* __sched_cpucount"},
    {SL_PROBE_SYSCONF, "sysconf"},
};

static const char maths_calls[] =
    "pow powf powl exp expf exp2* log logf log2* log10* sin sinf cos cosf sincos* tan tanf hypot* "
    "cabs* cpow* csqrt* cbrt* fmod* __mul?c3 __div?c3";

typedef struct {
    Probes *probes;
    GString *text;             /* the file so far, up to the block that is open */
    GString *copies;           /* of all blocks, with their probes */
    GHashTable *files;         /* the sources' names, by the numbers that .loc gives them */
    GHashTable *first_lines;   /* a Location for each function that OpenMP outlined */
    GHashTable *outlined_from; /* such a function's name, for each site that runs it */
    const char *label;
    Location location;
    Location
        shared_loop; /* the directive of the latest loop that hands out chunks, in this function */
    Location *first_line; /* that the next .loc is to set, or NULL */

    /* The open block. */
    guint site;
    GString *body; /* NULL where none is open */
    const char *start;
    char *outlined; /* the last such function that it mentions */
    gboolean only_looks;
} Rewriter;

static Site *site_at(const Rewriter *rewriter, guint index)
{
    return &g_array_index(rewriter->probes->sites, Site, index);
}

static guint add_site(const Rewriter *rewriter, SlProbeKind kind)
{
    Site site = {.kind = kind, .location = rewriter->location};
    g_array_append_val(rewriter->probes->sites, site);
    return rewriter->probes->sites->len - 1;
}

/* A leaf function may keep data in the 128 bytes below the stack pointer. */
static void write_probe(GString *text, guint site, SlProbeKind kind, guint detail,
                        const char *address)
{
    g_string_append(text, "\tleaq -128(%rsp), %rsp; pushq %rax\n");
    if (address)
        g_string_append_printf(text, "\tleaq %s, %%rax\n", address);
    g_string_append_printf(text,
                           "\tpushq $%u; call sl_meter_probe; popq %%rax; popq %%rax\n"
                           "\tleaq 128(%%rsp), %%rsp\n",
                           SL_PROBE(site % SL_MOST_SITES, (guint)kind, detail));
}

#define RESTORE "\tmovq %%fs:sl_meter_spare@tpoff, %%rcx\n"

static void open_block(Rewriter *rewriter)
{
    rewriter->site = add_site(rewriter, SL_PROBE_BLOCK);
    rewriter->body = g_string_new("");
    rewriter->start = g_steal_pointer(&rewriter->label);
    rewriter->only_looks = TRUE;
    g_clear_pointer(&rewriter->outlined, g_free);
    g_string_append_printf(rewriter->copies, ".Lsl_copy%u:\n" RESTORE, rewriter->site);
    write_probe(rewriter->copies, rewriter->site, SL_PROBE_BLOCK, 0, NULL);
}

static void close_block(Rewriter *rewriter)
{
    if (!rewriter->body)
        return;
    guint site = rewriter->site;
    g_string_append_printf(rewriter->text,
                           "\tmovq %%rcx, %%fs:sl_meter_spare@tpoff\n"
                           "\tmovq %%fs:sl_meter_left@tpoff, %%rcx; leaq -%d(%%rcx), %%rcx\n"
                           "\tmovq %%rcx, %%fs:sl_meter_left@tpoff\n"
                           "\tbswap %%rcx; movzbl %%cl, %%ecx\n"
                           "\tjrcxz .Lsl_plain%u; jmp .Lsl_copy%u\n"
                           ".Lsl_plain%u:\n" RESTORE "%s.Lsl_end%u:\n",
                           site_at(rewriter, site)->work, site, site, site, rewriter->body->str,
                           site);
    g_string_append_printf(rewriter->copies, "\tjmp .Lsl_end%u\n", site);
    g_string_free(g_steal_pointer(&rewriter->body), TRUE);
}

static void keep_line(const Rewriter *rewriter, const char *line)
{
    g_string_append_printf(rewriter->body ? rewriter->body : rewriter->text, "%s\n", line);
}

static gboolean is_among(const char *name, const char *patterns)
{
    g_autoptr(Words) names = words_of(name);
    g_autoptr(Words) list = words_split(patterns, " ");
    return words_first_match(names, list) != NULL;
}

static void add_call(Rewriter *rewriter, const char *line, const char *name)
{
    gsize i = 0;
    while (name && i < G_N_ELEMENTS(library_calls) && !is_among(name, library_calls[i].patterns))
        i++;
    gboolean is_known = name && i < G_N_ELEMENTS(library_calls);
    int maths = name && is_among(name, maths_calls) ? MATHS_CALL_WORK : 0;
    site_at(rewriter, rewriter->site)->work += maths + (is_known ? LIBRARY_CALL_WORK : 0);
    site_at(rewriter, rewriter->site)->slow_work += maths;
    if (maths)
        site_at(rewriter, rewriter->site)->location = rewriter->location;
    close_block(rewriter);
    if (name && is_among(name, "GOMP_loop_*_start"))
        rewriter->shared_loop = rewriter->location;
    if (!is_known) {
        keep_line(rewriter, line);
        return;
    }
    SlProbeKind kind = library_calls[i].kind;
    guint site = add_site(rewriter, kind);
    /* The call for the next chunk carries the last line of the loop's body. */
    if (kind == SL_PROBE_CHUNK && rewriter->shared_loop.line)
        site_at(rewriter, site)->location = rewriter->shared_loop;
    if (rewriter->outlined)
        g_hash_table_insert(rewriter->outlined_from, GUINT_TO_POINTER(site),
                            g_steal_pointer(&rewriter->outlined));
    write_probe(rewriter->text, site, kind, 0, NULL);
    keep_line(rewriter, line);
    write_probe(rewriter->text, site, kind, 1, NULL);
}

static void add_access(const Rewriter *rewriter, const Instruction *instruction)
{
    SlProbeKind kind = instruction->writes ? SL_PROBE_STORE : SL_PROBE_LOAD;
    guint site = add_site(rewriter, kind);

    write_probe(rewriter->copies, site, kind, g_bit_storage((gulong)instruction->bytes) - 1,
                instruction->address);
}

static void note_outlined(Rewriter *rewriter, const char *line)
{
    const char *mark = strstr(line, OUTLINED);
    if (!mark)
        return;
    const char *start = mark, *end = mark + strlen(OUTLINED);
    while (start > line && !strchr(" \t$", start[-1]))
        start--;
    g_free(rewriter->outlined);
    rewriter->outlined = g_strndup(start, (gsize)(end - start) + strspn(end, "0123456789"));
}

/* A block is named after the line of its slowest or else its last arithmetic. */
static void weigh(const Rewriter *rewriter, const Instruction *instruction)
{
    Site *block = site_at(rewriter, rewriter->site);
    if (instruction->is_slow || (instruction->numbers && !block->slow_work))
        block->location = rewriter->location;
    block->work += instruction->is_slow
                       ? SLOW_INSTRUCTION_WORK
                       : MAX(1, instruction->address ? instruction->bytes / BYTES_AN_ACCESS : 0);
    block->slow_work += instruction->is_slow ? SLOW_INSTRUCTION_WORK : 0;
    block->arithmetic += instruction->numbers > 0;
    block->numbers += instruction->numbers;
}

static void add_instruction(Rewriter *rewriter, const char *line)
{
    g_auto(Instruction) instruction = instruction_read(line);
    if (!rewriter->body)
        open_block(rewriter);
    weigh(rewriter, &instruction);
    note_outlined(rewriter, line);
    if (instruction.flow == FLOW_CALL) {
        add_call(rewriter, line, instruction.target);
        return;
    }
    if (instruction.flow == FLOW_JUMP) {
        site_at(rewriter, rewriter->site)->only_waits =
            rewriter->only_looks && rewriter->start &&
            !g_strcmp0(instruction.target, rewriter->start);
        close_block(rewriter);
    } else if (instruction.is_atomic) {
        close_block(rewriter);
        write_probe(rewriter->text, add_site(rewriter, SL_PROBE_ATOMIC), SL_PROBE_ATOMIC, 0, NULL);
    } else {
        rewriter->only_looks &= instruction.only_looks;
        if (instruction.address)
            add_access(rewriter, &instruction);
        g_string_append_printf(rewriter->copies, "%s\n", line);
    }
    keep_line(rewriter, line);
}

/* Other labels only serve the debugging information, and nothing jumps to them. */
static gboolean may_be_entered(const char *label)
{
    return !g_str_has_prefix(label, ".L") || g_ascii_isdigit(label[2]) ||
           g_str_has_prefix(label, ".LPSR");
}

static void add_label(Rewriter *rewriter, char *line)
{
    if (may_be_entered(line))
        close_block(rewriter);
    keep_line(rewriter, line);
    *strchr(line, ':') = '\0';
    if (may_be_entered(line))
        rewriter->label = line;
    if (!g_str_has_prefix(line, ".L"))
        rewriter->shared_loop = (Location){0};
    if (strstr(line, OUTLINED)) {
        rewriter->first_line = g_new0(Location, 1);
        g_hash_table_insert(rewriter->first_lines, line, rewriter->first_line);
    }
}

/* `.file 1 "heat.c"` */
static void note_file(const Rewriter *rewriter, char *arguments)
{
    char *rest = NULL;
    guint number = (guint)strtoul(arguments, &rest, 10);
    const char *name = g_strstrip(g_strdelimit(rest, "\"", ' '));
    const Sources *sources = rewriter->probes->sources;
    for (guint i = 0; i < sources->count; i++)
        if (g_str_equal(name, sources->files[i].name))
            g_hash_table_insert(rewriter->files, GUINT_TO_POINTER(number),
                                (gpointer)g_intern_string(name));
}

/* `.loc 1 14 3`. Code from a system header stays at the line before it. */
static void note_line(Rewriter *rewriter, const char *arguments)
{
    char *rest = NULL;
    guint number = (guint)strtoul(arguments, &rest, 10);
    Location location = {g_hash_table_lookup(rewriter->files, GUINT_TO_POINTER(number)),
                         (int)strtol(rest, NULL, 10)};
    if (!location.file || location.line <= 0)
        return;
    rewriter->location = location;
    if (rewriter->first_line)
        *g_steal_pointer(&rewriter->first_line) = rewriter->shared_loop = location;
}

static void add_directive(Rewriter *rewriter, char *line)
{
    gboolean is_line = g_str_has_prefix(line, "\t.loc ");
    gboolean is_file = g_str_has_prefix(line, "\t.file ");
    if (!is_line && !is_file && !g_str_has_prefix(line, "\t.cfi_"))
        close_block(rewriter);
    keep_line(rewriter, line);
    if (is_line)
        note_line(rewriter, strchr(line, ' '));
    else if (is_file)
        note_file(rewriter, strchr(line, ' '));
}

/* The call that starts a region or a task may carry any line nearby. The function that it runs
 * starts at the directive. */
static void move_to_directives(const Rewriter *rewriter)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, rewriter->outlined_from);
    for (gpointer site, name; g_hash_table_iter_next(&each, &site, &name);) {
        const Location *first = g_hash_table_lookup(rewriter->first_lines, name);
        Site *call = site_at(rewriter, GPOINTER_TO_UINT(site));
        if (first && first->line &&
            (call->kind == SL_PROBE_REGION || call->kind == SL_PROBE_TASK ||
             call->kind == SL_PROBE_TASKLOOP))
            call->location = *first;
    }
}

char *assembly_add_probes(const char *assembly, gpointer probes)
{
    g_auto(GStrv) lines = g_strsplit(assembly, "\n", -1);
    g_autoptr(GString) copies = g_string_new("\t.text\n");
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) first_lines =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) outlined_from = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Rewriter rewriter = {probes, g_string_new(""), copies,
                         files,  first_lines,      .outlined_from = outlined_from};
    gboolean is_inline_assembly = FALSE;
    for (char **line = lines; *line; line++) {
        if (**line == '#' || is_inline_assembly || !**line) {
            is_inline_assembly = g_str_equal(*line, "#APP") ||
                                 (is_inline_assembly && !g_str_equal(*line, "#NO_APP"));
            close_block(&rewriter);
            keep_line(&rewriter, *line);
        } else if (**line != '\t' && strchr(*line, ':')) {
            add_label(&rewriter, *line);
        } else if (**line == '\t' && g_ascii_isalpha((*line)[1])) {
            add_instruction(&rewriter, *line);
        } else {
            add_directive(&rewriter, *line);
        }
    }
    close_block(&rewriter);
    move_to_directives(&rewriter);
    g_free(rewriter.outlined);
    return g_string_free(g_string_append(rewriter.text, copies->str), FALSE);
}

Probes *probes_new(const Sources *sources)
{
    Probes probes = {sources, g_array_new(FALSE, FALSE, sizeof(Site))};
    return g_memdup2(&probes, sizeof probes);
}

void probes_free(Probes *probes)
{
    g_array_unref(probes->sites);
    g_free(probes);
}
