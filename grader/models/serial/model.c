/* A whole program with no parallel code. No exercise has this model, so models.c lacks it. */
#include "compile/toolchain.h"

static gboolean equip(Toolchain *toolchain, Machine *machine, GError **error)
{
    (void)machine;
    g_autofree char *cc = c_language.find_compiler(error);
    if (!cc)
        return FALSE;
    g_autoptr(Words) compiler = words_of(cc, "-pthread");
    toolchain_add_address_sanitizer(toolchain, compiler);
    return toolchain_use_c(toolchain, compiler, error);
}

const Model serial_model = {
    .name = "serial",
    .title = "serial code",
    .language = &c_language,
    .equip = equip,
};
