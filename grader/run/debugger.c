#include "run/debugger.h"

#include "run/channel.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define POLL_MS 50

typedef struct {
    int folder, listener, runner;
    SlRequest request;
    const int *files;
} Feed;

static gboolean feed_open(Feed *feed, const char *folder, GError **error)
{
    feed->folder = open(folder, O_DIRECTORY | O_CLOEXEC);
    /* The link sends what the submission prints to the terminal. */
    if (symlinkat("/dev/stdout", feed->folder, SL_OUTPUT_FILE) != 0)
        return fail_errno(error, "write in", folder);
    feed->listener = channel_listen(feed->folder, folder, error);
    return feed->listener >= 0;
}

static void hang_up(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* Answers the runner's "ready" with the next step. */
static void feed_step(Feed *feed)
{
    char ready = 0;
    if (recv(feed->runner, &ready, 1, 0) != 1) {
        hang_up(&feed->runner);
        return;
    }
    channel_send(feed->runner, &feed->request, feed->files);
    feed->request.step = feed->request.step == SL_LOAD ? SL_CALL : SL_QUIT;
}

static void feed_until_exit(Feed *feed, GPid debugger)
{
    gboolean told_to_end = FALSE;
    while (waitpid(debugger, NULL, WNOHANG) == 0) {
        if (interrupt_signal() && !told_to_end)
            told_to_end = kill(debugger, SIGTERM) == 0;
        struct pollfd events[] = {{feed->listener, POLLIN, 0}, {feed->runner, POLLIN, 0}};
        poll(events, G_N_ELEMENTS(events), POLL_MS);
        if (events[0].revents) {
            hang_up(&feed->runner);
            feed->runner = accept4(feed->listener, NULL, NULL, SOCK_CLOEXEC);
            feed->request.step = SL_LOAD;
        } else if (events[1].revents) {
            feed_step(feed);
        }
    }
}

static gboolean start(const Command *command, GPid *debugger, GError **error)
{
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", command->folder, TRUE);
    for (char **variable = command->environment->items; *variable; variable++) {
        g_auto(GStrv) pair = g_strsplit(*variable, "=", 2);
        environment = g_environ_setenv(environment, pair[0], pair[1], TRUE);
    }
    g_autoptr(GError) cause = NULL;
    return g_spawn_async(command->folder, command->argv->items, environment,
                         G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CHILD_INHERITS_STDIN, NULL, NULL,
                         debugger, &cause) ||
           fail(error, ERROR_MACHINE, "cannot start %s: %s. Check that it is installed.",
                command->argv->items[0], cause->message);
}

gboolean debugger_run(const Command *command, const SlRequest *request, const int files[2],
                      GError **error)
{
    Feed feed = {-1, -1, -1, request ? *request : (SlRequest){0}, files};
    GPid debugger = 0;
    gboolean started =
        (!request || feed_open(&feed, command->folder, error)) && start(command, &debugger, error);
    if (started) {
        /* Ctrl-C is now the debugger's. */
        struct sigaction before;
        sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
        feed_until_exit(&feed, debugger);
        sigaction(SIGINT, &before, NULL);
    }
    hang_up(&feed.runner);
    hang_up(&feed.listener);
    hang_up(&feed.folder);
    return started;
}
