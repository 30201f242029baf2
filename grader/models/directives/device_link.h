/* What the linker for a GPU would refuse, though the program links for the host. */
#pragma once

#include "compile/toolchain.h"

/* For Toolchain.refuse_link. It looks only at whole programs. */
char *directives_refuse_link(const Toolchain *toolchain, const char *object, const Words *calls);
