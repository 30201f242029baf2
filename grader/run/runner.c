#include "run/runner.h"

#include "base/files.h"
#include "run/channel.h"
#include "run/status.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#define KEPT_OUTPUT_BYTES (64 << 10)
#define WHERE_WAIT_US 60000

/* For starting and stopping, which are the machine's work. */
static const Limits patient = {60, (gsize)16 << 30, 16 << 20};
static const Limits dying = {3, (gsize)16 << 30, 16 << 20};

struct Runner {
    Process *process;
    char *folder;
    int ranks;
    int folder_fd, listener, socket, output;
    gsize idle_memory;
    gboolean is_frozen;
    double cpu_seconds_when_frozen;
};

static gboolean open_channels(Runner *runner, GError **error)
{
    runner->folder_fd = open(runner->folder, O_DIRECTORY | O_CLOEXEC);
    runner->output = openat(runner->folder_fd, SL_OUTPUT_FILE, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (runner->output < 0)
        return fail_errno(error, "write in", runner->folder);
    runner->listener = channel_listen(runner->folder_fd, runner->folder, error);
    return runner->listener >= 0;
}

Runner *runner_start(Command command, int ranks, const Scratch *scratch, GError **error)
{
    g_autoptr(Runner) runner = g_new(Runner, 1);
    *runner = (Runner){NULL, scratch_folder(scratch, error), ranks, -1, -1, -1, -1, 0, FALSE, 0};
    if (!runner->folder || !open_channels(runner, error))
        return NULL;
    command.folder = runner->folder;
    runner->process = process_start(&command, error);
    return runner->process ? g_steal_pointer(&runner) : NULL;
}

void runner_free(Runner *runner)
{
    g_clear_pointer(&runner->process, process_free);
    const int fds[] = {runner->folder_fd, runner->listener, runner->socket, runner->output};
    for (gsize i = 0; i < G_N_ELEMENTS(fds); i++)
        if (fds[i] >= 0)
            close(fds[i]);
    if (runner->folder)
        folder_remove(runner->folder);
    g_free(runner->folder);
    g_free(runner);
}

static Ending await_reply(Runner *runner, const Limits *limits)
{
    Ending ending = process_wait(runner->process, runner->socket, runner->output, limits);
    char reply = 0;
    if (ending != ENDED_READY || recv(runner->socket, &reply, 1, MSG_DONTWAIT) == 1)
        return ending;
    /* It hung up. Its launcher may still have something to say. */
    ending = process_wait(runner->process, -1, -1, &dying);
    return ending == ENDED_CANCELLED ? ending : ENDED_EXIT;
}

Ending runner_wait_until_ready(Runner *runner)
{
    if (runner->socket >= 0)
        return ENDED_READY;
    Ending ending = process_wait(runner->process, runner->listener, runner->output, &patient);
    if (ending != ENDED_READY)
        return ending;
    runner->socket = accept4(runner->listener, NULL, NULL, SOCK_CLOEXEC);
    ending = await_reply(runner, &patient);
    process_watch_ranks(runner->process);
    runner->idle_memory = process_memory(runner->process);
    return ending;
}

Ending runner_step(Runner *runner, const SlRequest *request, const int files[2], Limits limits)
{
    if (request->step == SL_LOAD && ftruncate(runner->output, 0) != 0)
        return ENDED_EXIT;
    limits.memory_bytes += runner->idle_memory;
    channel_send(runner->socket, request, files);
    Ending ending = await_reply(runner, &limits);
    if (ending == ENDED_READY && request->step == SL_UNLOAD &&
        process_memory(runner->process) > limits.memory_bytes)
        return ENDED_MEMORY;
    return ending;
}

Ending runner_quit(Runner *runner)
{
    channel_send(runner->socket, &(SlRequest){.step = SL_QUIT}, NULL);
    return process_wait(runner->process, -1, -1, &patient);
}

void runner_freeze(Runner *runner)
{
    process_signal(runner->process, 0, SIGSTOP);
    runner->is_frozen = TRUE;
    runner->cpu_seconds_when_frozen = process_cpu_seconds(runner->process);
}

double runner_thaw(Runner *runner)
{
    if (!runner->is_frozen)
        return 0;
    double used = process_cpu_seconds(runner->process) - runner->cpu_seconds_when_frozen;
    runner->is_frozen = FALSE;
    process_signal(runner->process, 0, SIGCONT);
    return MAX(used, 0);
}

void runner_ask_where(Runner *runner)
{
    for (int rank = 0; rank < runner->ranks; rank++) {
        SlStatus status;
        runner_read_status(runner, rank, &status);
        int pid = process_find(runner->process, status.pid);
        if (pid > 0 && status.phase == SL_IN_CALL)
            process_signal(runner->process, pid, SL_WHERE_SIGNAL);
    }
    g_usleep(WHERE_WAIT_US);
}

static gsize read_start(const Runner *runner, const char *name, void *bytes, gsize most)
{
    int fd = openat(runner->folder_fd, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    ssize_t count = fd >= 0 ? read(fd, bytes, most) : 0;
    if (fd >= 0)
        close(fd);
    return (gsize)MAX(count, 0);
}

void runner_read_status(const Runner *runner, int rank, SlStatus *status)
{
    g_autofree char *name = g_strdup_printf(SL_STATUS_FILE, rank);
    *status = (SlStatus){0};
    read_start(runner, name, status, sizeof *status);
    status_make_safe(status);
    status->array = CLAMP(status->array, 0, SL_MOST_ARRAYS - 1);
}

char *runner_file(const Runner *runner, const char *name)
{
    g_autofree char *bytes = g_malloc(KEPT_OUTPUT_BYTES);
    gsize count = read_start(runner, name, bytes, KEPT_OUTPUT_BYTES);
    return count ? g_utf8_make_valid(bytes, (gssize)count) : NULL;
}

const char *runner_folder(const Runner *runner)
{
    return runner->folder;
}

const Process *runner_process(const Runner *runner)
{
    return runner->process;
}
