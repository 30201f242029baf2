/*
 * The compiler wrappers, which make a project's own build give a checked program.
 *
 * Only the link knows all the files, and so the models and the checkers that apply. So, as with
 * link-time optimisation, each object carries a note of its source and its flags (notes.c), and the
 * link builds the program again from those, once for each checker (link.c). The executables go
 * into one file, a bundle, which starts speedlab to run them (bundle.c).
 */
#pragma once

#include "program/makefile.h"
#include "program/program.h"

/* One call of a wrapper. */
typedef struct {
    const Language *language; /* of the wrapper */
    Words *arguments;         /* with response files read, and nvcc's spellings translated */
    Words *options;           /* the same without the input files and the output */
    Words *sources, *inputs;  /* the latter are objects and libraries. Both are absolute */
    char *output;             /* or NULL */
    char *folder;             /* the working directory */
    Words *as_typed;
} WrapperCall;

/* The language of the wrapper that `argv0` names, or NULL. */
const Language *wrapper_language(const char *argv0);

/* Returns the exit status. What the compilers print goes to `messages`, and what is meant for
 * standard output to `output`. */
int wrapper_run(const Language *language, char **arguments, GString *output, GString *messages,
                GError **error);

/* call.c */
WrapperCall *wrapper_call_new(const Language *language, char **arguments, GError **error);
void wrapper_call_free(WrapperCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WrapperCall, wrapper_call_free)
/* Whether it was given a word that matches one of `patterns`, which are separated by spaces. */
gboolean wrapper_call_has(const WrapperCall *call, const char *patterns);
/* The word after the last `option` as it was typed, or NULL. */
const char *wrapper_call_value(const WrapperCall *call, const char *option);

/* notes.c. A note is a working directory, a source and its options. */
char *note_of(const WrapperCall *call, const char *source);
gboolean note_attach(const char *note, const char *object, GError **error);
/* Adds the notes in the file at `path`, and returns whether it has any. `notes` may be NULL. */
gboolean notes_read(const char *path, Words *notes);
gboolean notes_name_cuda(const Words *notes);
/* `objects` have no notes. `libraries` are flags and files for the linker. */
Program *notes_open_program(const Words *notes, const Words *objects, const Words *libraries,
                            GError **error);

/* compile.c */
/* Runs the real compiler for `language`, and returns its exit status. */
int wrapper_pass_on(const Language *language, const Words *arguments, GString *output,
                    GString *messages, GError **error);
int wrapper_compile(const WrapperCall *call, GString *output, GString *messages, GError **error);
Machine *wrapper_machine(void);

/* link.c */
int wrapper_link(const WrapperCall *call, GString *output, GString *messages, GError **error);

/* toolkit.c: what build systems ask of nvcc. */
void toolkit_describe_version(GString *output);
gboolean toolkit_describe(GString *messages, GError **error);
