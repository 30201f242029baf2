/* Static variables that a declare directive gives a copy on the device. */
#pragma once

#include "device.h"

/* declared_table.c: GCC's own list of them. Returns false where the program has no such list. */
bool off_read_declared(void (*add)(Range variable, bool is_linked));

/* declared.c */
extern bool off_knows_declared;
void off_declared_start(void);
void off_declared_begin_region(bool is_openacc);
void off_declared_end_region(void);

/* OpenACC's `allocate` also puts a declared array on the device. These do so when it is needed. */
Mapping *off_declared_allocate(uintptr_t host);
void off_declared_allocate_for(Block *descriptor);

/* undeclared.c: for variables that may be declared, but are not known to be. */
bool off_may_be_declared(uintptr_t host);
void off_undeclared_give_up_on(uintptr_t host); /* if a module may have declared it */
void off_undeclared_note_link(Range variable);
void off_undeclared_note_store(Range range, uintptr_t site);
void off_undeclared_note_sent(Range range);
void off_undeclared_check(const Access *access);
