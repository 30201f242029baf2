#include "cluster/node_command.h"

#include "cluster/script.h"
#include "cluster/slurm.h"
#include "run/cancel.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define KEPT_COMPLAINT_BYTES 600
#define MS_TO_CLEAN_UP 5000

struct NodeCommand {
    const NodeKind *kind;
    GPid pid;
    int pipes[2]; /* standard output and error; -1 once closed */
    GString *texts[2];
    gboolean is_over; /* as far as node_commands_wait() goes */
};

/* The file comes by standard input, so it need not lie where the node can see it. */
static char *script_for(const NodeOrder *order, const NodeKind *kind)
{
    g_autofree char *setup = cluster_setup(kind);
    g_autofree char *member = g_shell_quote(order->member ?: "source");
    g_autofree char *with_file = g_strdup_printf(
        "folder=$(mktemp -d) || exit\n"
        "trap 'rm -rf \"$folder\"' EXIT\n"
        "%s && \"$@\" --file \"$folder\"/%s\n",
        order->member ? "tar -xf - -C \"$folder\"" : "cat >\"$folder/source\"", member);
    return g_strconcat("echo '{\"stage\": \"started\"}'\n", setup, "echo\n",
                       order->file ? with_file : "exec \"$@\"\n", NULL);
}

static Words *command_for(const NodeOrder *order, const NodeKind *kind)
{
    Words *argv = words_new();
    if (order->minutes) {
        g_autoptr(Words) request = cluster_request(kind);
        /* With --disable-status, srun passes an interrupt on at once. */
        words_add(argv, "srun", "--quiet", "--disable-status", "--export=ALL", "--nodes=1",
                  "--ntasks=1");
        words_addf(argv, "--job-name=speedlab-%s", order->arguments->items[0]);
        words_extend(words_addf(argv, "--time=%d", order->minutes), request);
    }
    g_autofree char *script = script_for(order, kind);
    g_autofree char *speedlab = slurm_own_program();
    words_extend(words_add(argv, "bash", "-c", script, "job", speedlab), order->arguments);
    return order->course_folder ? words_add(argv, "--course", order->course_folder) : argv;
}

NodeCommand *node_command_start(const NodeOrder *order, const NodeKind *kind, GError **error)
{
    g_autoptr(Words) argv = command_for(order, kind);
    const char *source = order->file ? order->file : "/dev/null";
    int input = open(source, O_RDONLY | O_CLOEXEC);
    if (input < 0) {
        fail_errno(error, "read", source);
        return NULL;
    }
    g_auto(GStrv) environment = g_environ_setenv(slurm_environment(), NODE_COMMAND_VARIABLE,
                                                 order->minutes ? "job" : "login", TRUE);
    g_autoptr(GError) cause = NULL;
    NodeCommand command = {.kind = kind};
    gboolean started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)argv->items, (const char *const *)environment,
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, slurm_child_setup, NULL, input, -1, -1,
        NULL, NULL, 0, &command.pid, NULL, &command.pipes[0], &command.pipes[1], &cause);
    close(input);
    if (!started) {
        fail(error, ERROR_MACHINE, "cannot start %s: %s. Check PATH and `ulimit -u`.",
             argv->items[0], cause->message);
        return NULL;
    }
    command.texts[0] = g_string_new("");
    command.texts[1] = g_string_new("");
    return g_memdup2(&command, sizeof command);
}

static gboolean is_open(const NodeCommand *command)
{
    return command->pipes[0] >= 0 || command->pipes[1] >= 0;
}

static void read_pipes(NodeCommand *command, const struct pollfd events[2])
{
    for (int i = 0; i < 2; i++) {
        char bytes[1 << 16];
        ssize_t count = events[i].revents ? read(command->pipes[i], bytes, sizeof bytes) : -1;
        if (count > 0) {
            g_string_append_len(command->texts[i], bytes, count);
        } else if (count == 0) {
            close(command->pipes[i]);
            command->pipes[i] = -1;
        }
    }
}

void node_command_cancel(NodeCommand *command)
{
    /* An interrupt lets speedlab remove its files from the node. */
    if (!command->is_over && is_open(command))
        kill(-command->pid, SIGINT);
    command->is_over = TRUE;
}

void node_command_free(NodeCommand *command)
{
    node_command_cancel(command);
    while (is_open(command)) {
        struct pollfd events[] = {{command->pipes[0], POLLIN, 0}, {command->pipes[1], POLLIN, 0}};
        if (poll(events, 2, MS_TO_CLEAN_UP) == 0)
            kill(-command->pid, SIGTERM);
        read_pipes(command, events);
    }
    TEMP_FAILURE_RETRY(waitpid(command->pid, NULL, 0));
    g_string_free(command->texts[0], TRUE);
    g_string_free(command->texts[1], TRUE);
    g_free(command);
}

GPtrArray *node_commands_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)node_command_free);
}

/* Other lines are a module's or a prologue's. */
static json_t *take_report(NodeCommand *command)
{
    GString *text = command->texts[0];
    for (const char *end; (end = memchr(text->str, '\n', text->len));) {
        g_autoptr(json_t) report = json_loadb(text->str, end - text->str, JSON_ALLOW_NUL, NULL);
        g_string_erase(text, 0, end - text->str + 1);
        if (json_is_object(report))
            return g_steal_pointer(&report);
    }
    return NULL;
}

NodeCommand *node_commands_wait(const GPtrArray *commands, json_t **report)
{
    g_autofree struct pollfd *events = g_new(struct pollfd, 2 * commands->len + 1);
    *report = NULL;
    while (!interrupt_signal()) {
        gsize count = 0;
        gboolean any_runs = FALSE;
        for (guint i = 0; i < commands->len; i++) {
            NodeCommand *command = commands->pdata[i];
            if (!command->is_over && ((*report = take_report(command)) || !is_open(command))) {
                command->is_over = !*report;
                return command;
            }
            any_runs |= !command->is_over;
            events[count++] = (struct pollfd){command->pipes[0], POLLIN, 0};
            events[count++] = (struct pollfd){command->pipes[1], POLLIN, 0};
        }
        if (!any_runs)
            break;
        events[count] = (struct pollfd){interrupt_fd(), POLLIN, 0};
        poll(events, count + 1, -1);
        for (gsize i = 0; i < commands->len; i++)
            read_pipes(commands->pdata[i], &events[2 * i]);
    }
    return NULL;
}

const NodeKind *node_command_kind(const NodeCommand *command)
{
    return command->kind;
}

char *node_command_complaint(const NodeCommand *command)
{
    const GString *text = command->texts[1];
    gsize skipped = text->len - MIN(text->len, KEPT_COMPLAINT_BYTES);
    return g_strstrip(g_utf8_make_valid(text->str + skipped, -1));
}
