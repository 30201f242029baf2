/*
 * A file is simply opened anew for each run. A pipe or a terminal can be read only once, so a
 * thread passes it on to the first run through a pipe of ours, and keeps a copy for the others.
 */
#include "program/input.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

struct Input {
    int source;
    gboolean is_stream;
    int kept;
    int pipe[2];
    int stop[2];
    GThread *thread;
    gboolean was_offered;
    char *path;
};

static char *path_of(int fd)
{
    return g_strdup_printf("/proc/%d/fd/%d", getpid(), fd);
}

static void close_once(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static void stop_passing(Input *input)
{
    close_once(&input->stop[1]);
    if (input->thread)
        g_thread_join(g_steal_pointer(&input->thread));
}

void input_free(Input *input)
{
    stop_passing(input);
    int *fds[] = {&input->kept, &input->pipe[0], &input->pipe[1], &input->stop[0]};
    for (gsize i = 0; i < G_N_ELEMENTS(fds); i++)
        close_once(fds[i]);
    g_free(input->path);
    g_free(input);
}

/* A job in the background is stopped when it reads its terminal. */
static gboolean has_nothing(int fd, const struct stat *status)
{
    struct stat null;
    return S_ISDIR(status->st_mode) || (isatty(fd) && tcgetpgrp(fd) != getpgrp()) ||
           (S_ISCHR(status->st_mode) && stat(NO_INPUT, &null) == 0 &&
            status->st_rdev == null.st_rdev);
}

Input *input_open(int fd, GError **error)
{
    g_autoptr(Input) input = g_new(Input, 1);
    *input = (Input){fd, .kept = -1, .pipe = {-1, -1}, .stop = {-1, -1}};
    struct stat status;
    if (fstat(fd, &status) != 0 || has_nothing(fd, &status)) {
        input->path = g_strdup(NO_INPUT);
        return g_steal_pointer(&input);
    }
    input->path = path_of(fd);
    if (S_ISREG(status.st_mode) && lseek(fd, 0, SEEK_CUR) == 0 && access(input->path, R_OK) == 0)
        return g_steal_pointer(&input);
    input->is_stream = TRUE;
    g_autofree char *name = g_build_filename(g_get_tmp_dir(), "speedlab-input-XXXXXX", NULL);
    input->kept = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0600);
    if (input->kept < 0 || unlink(name) != 0 || pipe2(input->pipe, O_CLOEXEC) != 0 ||
        pipe2(input->stop, O_CLOEXEC) != 0) {
        fail_errno(error, "keep the standard input in", g_get_tmp_dir());
        return NULL;
    }
    return g_steal_pointer(&input);
}

static gboolean await(const Input *input, int fd, short event)
{
    struct pollfd events[] = {{input->stop[0], POLLIN, 0}, {fd, event, 0}};
    while (poll(events, G_N_ELEMENTS(events), -1) < 0 && errno == EINTR)
        continue;
    return !events[0].revents;
}

static gpointer pass_on(gpointer data)
{
    Input *input = data;
    /* A pipe that has room takes this much at once. */
    char bytes[PIPE_BUF];
    while (await(input, input->source, POLLIN)) {
        ssize_t count = read(input->source, bytes, sizeof bytes);
        if (count < 0 && (errno == EINTR || errno == EAGAIN))
            continue;
        if (count <= 0 || write(input->kept, bytes, (gsize)count) != count ||
            !await(input, input->pipe[1], POLLOUT) ||
            write(input->pipe[1], bytes, (gsize)count) != count)
            break;
    }
    close_once(&input->pipe[1]);
    return NULL;
}

const char *input_for_next_run(Input *input)
{
    if (!input->is_stream)
        return input->path;
    g_free(input->path);
    input->path = path_of(input->was_offered ? input->kept : input->pipe[0]);
    if (input->was_offered) {
        stop_passing(input);
        input->is_stream = FALSE;
    } else if (!(input->thread = g_thread_try_new("input", pass_on, input, NULL))) {
        close_once(&input->pipe[1]);
    }
    input->was_offered = TRUE;
    return input->path;
}

gboolean input_is_typed(const Input *input)
{
    return input->is_stream && isatty(input->source);
}

gboolean input_was_awaited(const Input *input)
{
    return input->is_stream && lseek(input->kept, 0, SEEK_CUR) > 0;
}
