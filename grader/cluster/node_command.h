/*
 * A node command is speedlab, run with the modules and tools of a kind of node: on such a node by
 * srun, or else here. It reports in JSON objects, one a line. The first is {"stage": "started"}.
 */
#pragma once

#include "cluster/profile.h"

/* Tells `check` that it is a node command, on a "login" node or in a "job". It then reports stages.
 */
#define NODE_COMMAND_VARIABLE "SPEEDLAB_NODE_COMMAND"

typedef struct {
    const char *course_folder; /* or NULL */
    const Words *arguments;    /* of speedlab */
    const char *file;          /* where not NULL, this file is sent along, and becomes --file */
    const char *member;        /* or `file` is a tar archive, and this path in it becomes --file */
    int minutes;               /* to ask Slurm for; 0 runs it here */
} NodeOrder;

typedef struct NodeCommand NodeCommand;

NodeCommand *node_command_start(const NodeOrder *order, const NodeKind *kind, GError **error);

/* Cancels its job, and waits for that. */
void node_command_free(NodeCommand *command);

/* A list that frees its commands. */
GPtrArray *node_commands_new(void);

/* Waits for one of them to report, or to end, which leaves `report` NULL. Returns NULL when all
 * have ended, and on Ctrl-C. */
NodeCommand *node_commands_wait(const GPtrArray *commands, json_t **report);

/* Asks it to stop, without waiting. It reports nothing more. */
void node_command_cancel(NodeCommand *command);

const NodeKind *node_command_kind(const NodeCommand *command);

/* The end of what it, or srun, wrote to standard error. */
char *node_command_complaint(const NodeCommand *command);
