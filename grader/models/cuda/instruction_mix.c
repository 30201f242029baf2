#include "models/cuda/instruction_mix.h"

#include "machine/binutils.h"
#include "run/process.h"

#include <string.h>

#define LONGEST_BLOCK_BYTES 4096

#define CALL(names) "^(callq?|bl)\\s.*<(" names ")(@[^>]*)?>"
#define FUNCTIONS                                                                                  \
    "exp2?|exp10|expm1|log2?|log10|log1p|a?sinh?|a?cosh?|a?tanh?|atan2|sincos|cbrt|erfc?|hypot|"   \
    "fmod"

/* For x86-64 and AArch64. The costs are those of a card that is fast in double precision. A square
 * root is counted by its call, which the compiler keeps for negative arguments. */
static const struct {
    const char *pattern;
    Operation operation;
    double slots;
} costs[] = {
    {"^v?(add|sub|mul|min|max)ss|^fn?(add|sub|mul|madd|msub)\\s+s|" CALL("f(ma|min|max)f"),
     OPERATION_PLAIN, PLAIN_SLOTS},
    {"^v?(add|sub|mul)sd|^fn?(add|sub|mul|madd|msub)\\s+d", OPERATION_DOUBLE, 2},
    {"^v?cvt(ss2sd|sd2ss)|^fcvt\\s", OPERATION_DOUBLE, 8},
    {"^v?divss|^fdiv\\s+s", OPERATION_DIVISION, 10},
    {"^v?divsd|^fdiv\\s+d", OPERATION_DOUBLE, 40},
    {"^i?div[lq]?\\s|^[su]div\\s", OPERATION_INTEGER_DIVISION, 20},
    {CALL("sqrtf"), OPERATION_ROOT, 10},
    {CALL("sqrt"), OPERATION_DOUBLE, 40},
    {CALL("powf"), OPERATION_POWER, 60},
    {CALL("pow"), OPERATION_POWER, 250},
    {CALL("(" FUNCTIONS ")f"), OPERATION_FUNCTION, 25},
    {CALL(FUNCTIONS), OPERATION_DOUBLE, 100},
};

GArray *mix_parse_listing(const char *listing, guint64 first)
{
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (gsize i = 0; i < G_N_ELEMENTS(costs); i++)
        g_ptr_array_add(patterns, g_regex_new(costs[i].pattern, G_REGEX_RAW, 0, NULL));
    GArray *instructions = g_array_new(FALSE, FALSE, sizeof(Instruction));
    g_auto(GStrv) rows = g_strsplit(listing, "\n", -1);
    guint64 basic_block = first;
    gboolean starts_block = FALSE;
    for (char **row = rows; *row; row++) {
        char *text = NULL;
        guint64 address = g_ascii_strtoull(*row, &text, 16);
        if (*text != ':')
            continue;
        text = g_strchug(text + 1);
        basic_block = starts_block ? address : basic_block;
        starts_block = strstr(text, "<__sanitizer_cov_trace_pc>") != NULL;
        for (guint i = 0; i < patterns->len; i++) {
            Instruction instruction = {address, basic_block, costs[i].operation, costs[i].slots};
            if (g_regex_match(patterns->pdata[i], text, 0, NULL))
                g_array_append_val(instructions, instruction);
        }
    }
    return instructions;
}

GArray *mix_disassemble(const char *program, guint64 first, guint64 last)
{
    g_autoptr(Words) argv =
        binutils_newest(words_of("objdump", "--disassemble", "--no-show-raw-insn", program));
    words_addf(argv, "--start-address=%" G_GUINT64_FORMAT, first);
    words_addf(argv, "--stop-address=%" G_GUINT64_FORMAT, last + LONGEST_BLOCK_BYTES);
    g_autofree char *listing = process_output(&(Command){.argv = argv}, "read instructions", NULL);
    return listing ? mix_parse_listing(listing, first) : NULL;
}

double mix_costly_slots(const Mix *mix)
{
    double slots = 0;
    for (int operation = OPERATION_PLAIN + 1; operation < OPERATION_COUNT; operation++)
        slots += mix->slots[operation];
    return slots;
}
