/* Advice is written for C. This puts it in the terms of another language. */
#pragma once

#include "languages/language.h"

/* `language` may be NULL, and so may `advice`. */
char *advice_in_language(const char *advice, const Language *language);
