/* Opens a program or a command in a debugger, in its real working folder. */
#pragma once

#include "checkers/report.h"
#include "tools/programs/subject.h"

typedef struct {
    Trial *trial; /* NULL for a command */
    Team team;
    CheckerReport *finding; /* of the emulator, at which the debugger will stop; or NULL */
    char *folder;
    Words *argv, *environment;
} Session;

Session *session_prepare(const Context *context, const Subject *subject, gboolean unoptimised,
                         GError **error);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* Returns when the debugger ends. */
gboolean session_open(const Session *session, GError **error);
